//===- Jobs.cpp - Telling the MPI jobs in a folder apart ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/Jobs.h"
#include <set>

#include "llvm/ADT/STLExtras.h"

namespace cygnet {

using namespace llvm;

bool mayShareJob(const format::Process &Left, const format::Process &Right) {
  auto MayBeEqual = [](uint64_t First, uint64_t Second) {
    return !First || !Second || First == Second;
  };
  return MayBeEqual(Left.JobId, Right.JobId) &&
         MayBeEqual(Left.JobSize, Right.JobSize);
}

/// Returns whether \p Later is in the job of \p Longest, which is the rank that
/// ends last of those found in that job so far.
static bool belongsWith(const ProcessInfo &Later, const ProcessInfo &Longest) {
  // Ranks start one by one, and the clocks of two hosts may differ.
  uint64_t SlackNs = Later.Host == Longest.Host ? 250'000'000 : 5'000'000'000;
  return mayShareJob(Later.Header, Longest.Header) &&
         ((Later.Header.JobId && Longest.Header.JobId) ||
          lessOrZero(Later.Header.StartUnixNs, Longest.endUnixNs()) <= SlackNs);
}

std::vector<Job> findJobs(ArrayRef<ProcessInfo> Processes) {
  // A rank is matched only against this many of the latest jobs, and starts a
  // new job if it fits none.
  constexpr size_t MostOpenJobs = 16;
  std::vector<const ProcessInfo *> ByStart;
  for (const ProcessInfo &Process : Processes)
    if (Process.Header.RankPlusOne)
      ByStart.push_back(&Process);
  stable_sort(ByStart, [](const ProcessInfo *Left, const ProcessInfo *Right) {
    return Left->Header.StartUnixNs < Right->Header.StartUnixNs;
  });

  std::vector<Job> Jobs;
  std::vector<const ProcessInfo *> Longest;
  std::set<std::pair<uint64_t, uint64_t>> SeenRanks;
  for (const ProcessInfo *Process : ByStart) {
    const format::Process &Header = Process->Header;
    if (!SeenRanks.emplace(Header.RankPlusOne, Header.RunId).second)
      continue;
    size_t Found = Jobs.size();
    for (size_t Index = lessOrZero(Jobs.size(), MostOpenJobs);
         Index < Jobs.size(); ++Index)
      if (!Jobs[Index].Ranks.count(Header.RankPlusOne - 1) &&
          belongsWith(*Process, *Longest[Index]))
        Found = Index;
    if (Found == Jobs.size()) {
      Jobs.emplace_back();
      Longest.push_back(Process);
    }
    if (Process->endUnixNs() > Longest[Found]->endUnixNs())
      Longest[Found] = Process;
    Jobs[Found].Ranks[Header.RankPlusOne - 1] = Process;
    Jobs[Found].Size =
        std::max({Jobs[Found].Size, Header.JobSize, Header.RankPlusOne});
  }
  return Jobs;
}

} // namespace cygnet
