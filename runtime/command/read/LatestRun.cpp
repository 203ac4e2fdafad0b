//===- LatestRun.cpp - Which profiles belong to the last run --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/LatestRun.h"
#include "read/Jobs.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace cygnet {

/// Returns the run id of one process for each other rank of \p Newest's MPI
/// job.
static std::vector<uint64_t> otherRanks(ArrayRef<ProcessInfo> All,
                                        const ProcessInfo &Newest) {
  // A late child of a rank need not overlap the other ranks, but the rank does.
  uint64_t Start = Newest.Header.StartUnixNs;
  for (const ProcessInfo &Process : All)
    if (Process.Header.RunId == Newest.Header.RunId)
      Start = std::min(Start, Process.Header.StartUnixNs);
  auto Distance = [&](const ProcessInfo *Process) {
    return AbsoluteDifference(Process->Header.StartUnixNs, Start);
  };

  std::map<uint64_t, const ProcessInfo *> ByRank;
  for (const ProcessInfo &Process : All) {
    uint64_t Rank = Process.Header.RankPlusOne;
    bool IsSameJob =
        Process.Header.JobId && Process.Header.JobId == Newest.Header.JobId;
    if (!Rank || Rank == Newest.Header.RankPlusOne ||
        !mayShareJob(Process.Header, Newest.Header) ||
        (!IsSameJob &&
         (Process.Program != Newest.Program || Process.endUnixNs() < Start)))
      continue;
    const ProcessInfo *&Best = ByRank[Rank];
    if (!Best || Distance(&Process) < Distance(Best))
      Best = &Process;
  }
  std::vector<uint64_t> RunIds;
  for (const ProcessInfo *Process : make_second_range(ByRank))
    RunIds.push_back(Process->Header.RunId);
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

  // A program that is executed with an empty environment starts a new run id.
  // It is still the same process, or its parent's child.
  auto KeysOf = [](const ProcessInfo &Process) {
    const format::Process &Header = Process.Header;
    StringRef Host = Process.Host;
    return std::pair(
        std::tuple(Host, Header.Pid, Header.BirthTicks),
        std::tuple(Host, Header.ParentPid, Header.ParentBirthTicks));
  };
  std::set<std::tuple<StringRef, uint64_t, uint64_t>> Processes, Parents;
  for (size_t Before = 0; Before != RunIds.size();) {
    Before = RunIds.size();
    for (const ProcessInfo &Process : All)
      if (Process.Header.BirthTicks && RunIds.count(Process.Header.RunId)) {
        Processes.insert(KeysOf(Process).first);
        Parents.insert(KeysOf(Process).second);
      }
    for (const ProcessInfo &Process : All)
      if (auto [Own, Parent] = KeysOf(Process);
          Process.Header.BirthTicks &&
          (Processes.count(Own) || Processes.count(Parent) ||
           Parents.count(Own)))
        RunIds.insert(Process.Header.RunId);
  }

  std::vector<ProcessInfo> Run;
  copy_if(All, std::back_inserter(Run), [&](const ProcessInfo &Process) {
    return RunIds.count(Process.Header.RunId);
  });
  return Run;
}

} // namespace cygnet
