//===- Jobs.cpp - Telling the runs and MPI jobs in a folder apart ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/Jobs.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace cygnet {

/// Returns false if the launcher said that the two processes are in different
/// jobs.
static bool mayShareJob(const format::Process &Left,
                        const format::Process &Right) {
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

/// Returns the run id of one process for each other rank of \p Newest's MPI
/// job. findJobs would not do: it prefers no program, and lets a rank join an
/// earlier job that lacks that rank and has only just ended.
static std::vector<uint64_t> otherRanks(ArrayRef<ProcessInfo> All,
                                        const ProcessInfo &Newest) {
  // A late child of a rank need not overlap the other ranks, but the rank does.
  uint64_t Start = Newest.Header.StartUnixNs;
  for (const ProcessInfo &Process : All)
    if (Process.Header.RunId == Newest.Header.RunId)
      Start = std::min(Start, Process.Header.StartUnixNs);
  // Two jobs may run side by side, so a rank of the same program is the best
  // match.
  auto Distance = [&](const ProcessInfo *Process) {
    return std::pair(Process->Program != Newest.Program,
                     AbsoluteDifference(Process->Header.StartUnixNs, Start));
  };

  std::map<uint64_t, const ProcessInfo *> ByRank;
  for (const ProcessInfo &Process : All) {
    uint64_t Rank = Process.Header.RankPlusOne;
    bool IsSameJob =
        Process.Header.JobId && Process.Header.JobId == Newest.Header.JobId;
    // A job may consist of several programs.
    bool MayBeCoupled = Process.Header.JobSize && Newest.Header.JobSize;
    if (!Rank || Rank == Newest.Header.RankPlusOne ||
        !mayShareJob(Process.Header, Newest.Header) ||
        (!IsSameJob && ((Process.Program != Newest.Program && !MayBeCoupled) ||
                        Process.endUnixNs() < Start)))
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
