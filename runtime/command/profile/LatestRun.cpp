//===- LatestRun.cpp - Which profiles belong to the last run --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/LatestRun.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace cygnet {

/// The run id of one process for each other rank of \p Newest's MPI job.
static std::vector<uint64_t> otherRanks(ArrayRef<ProcessInfo> All,
                                        const ProcessInfo &Newest) {
  // A late child of a rank need not overlap the other ranks, but the rank does.
  uint64_t Start = Newest.Header.StartUnixNs;
  for (const ProcessInfo &One : All)
    if (One.Header.RunId == Newest.Header.RunId)
      Start = std::min(Start, One.Header.StartUnixNs);
  auto Distance = [&](const ProcessInfo *One) {
    return AbsoluteDifference(One->Header.StartUnixNs, Start);
  };

  std::map<uint64_t, const ProcessInfo *> ByRank;
  for (const ProcessInfo &One : All) {
    uint64_t Rank = One.Header.RankPlusOne;
    if (!Rank || Rank == Newest.Header.RankPlusOne ||
        One.Program != Newest.Program || One.endUnixNs() < Start)
      continue;
    const ProcessInfo *&Best = ByRank[Rank];
    if (!Best || Distance(&One) < Distance(Best))
      Best = &One;
  }
  std::vector<uint64_t> RunIds;
  for (const ProcessInfo *One : make_second_range(ByRank))
    RunIds.push_back(One->Header.RunId);
  return RunIds;
}

std::vector<ProcessInfo> latestRun(ArrayRef<ProcessInfo> All) {
  const ProcessInfo &Newest =
      *max_element(All, [](const ProcessInfo &A, const ProcessInfo &B) {
        return A.endUnixNs() < B.endUnixNs();
      });
  std::set<uint64_t> RunIds = {Newest.Header.RunId};
  if (Newest.Header.RankPlusOne)
    for (uint64_t Id : otherRanks(All, Newest))
      RunIds.insert(Id);

  // exec starts a new run id, but keeps the process.
  auto ProcessKey = [](const ProcessInfo &One) {
    return std::tuple(StringRef(One.Host), One.Header.Pid,
                      One.Header.BirthTicks);
  };
  std::set<std::tuple<StringRef, uint64_t, uint64_t>> Processes;
  for (size_t Before = 0; Before != RunIds.size();) {
    Before = RunIds.size();
    for (const ProcessInfo &One : All)
      if (One.Header.BirthTicks && RunIds.count(One.Header.RunId))
        Processes.insert(ProcessKey(One));
    for (const ProcessInfo &One : All)
      if (Processes.count(ProcessKey(One)))
        RunIds.insert(One.Header.RunId);
  }

  std::vector<ProcessInfo> Run;
  copy_if(All, std::back_inserter(Run), [&](const ProcessInfo &One) {
    return RunIds.count(One.Header.RunId);
  });
  return Run;
}

} // namespace cygnet
