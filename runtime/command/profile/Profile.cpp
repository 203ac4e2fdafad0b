//===- Profile.cpp - One or more profiles, merged -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Profile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

Metrics Profile::sumOf(function_ref<bool(SiteKind)> Selects) const {
  Metrics Sum;
  for (const Site &Summed : Sites)
    if (Selects(Summed.Kind))
      Sum += Summed.Self;
  return Sum;
}

Metrics Profile::outsideWaits() const {
  return sumOf([](SiteKind Kind) { return !format::isWait(Kind); });
}

Metrics Profile::threadTimes() const {
  Metrics Sum;
  for (const ThreadInfo &Thread : Threads)
    Sum += Thread.Times;
  return Sum;
}

uint64_t Profile::wallNs() const {
  uint64_t Longest = 0;
  for (const ProcessInfo &Process : Processes)
    Longest = std::max(Longest, Process.Header.WallNs - Process.SinceNs);
  return Longest;
}

bool Profile::isComplete() const {
  return all_of(Processes, [](const ProcessInfo &Process) {
    return Process.Header.Complete;
  });
}

std::string Profile::rankName(const RankInfo &Rank) const {
  const format::Process &Header = Processes[Rank.Process].Header;
  if (Header.RankPlusOne)
    return utostr(Header.RankPlusOne - 1);
  return (hasRanks() ? "pid:" : "") + utostr(Header.Pid);
}

bool Profile::hasCpuTime() const {
  return all_of(Processes, std::mem_fn(&ProcessInfo::hasCpuTime));
}

Error Profile::requireCpuTime(StringRef Option) const {
  auto Old = find_if_not(Processes, std::mem_fn(&ProcessInfo::hasCpuTime));
  if (Old == Processes.end())
    return Error::success();
  return createStringError(Option + " needs threads and CPU time, which '" +
                           Old->File +
                           "' lacks since it has format 1; run the program "
                           "again with this Cygnet's runtime");
}

bool Profile::isScaled() const {
  return any_of(make_second_range(Tree.Roots),
                [](const RootUse &Use) { return Use.Entries > Use.Collected; });
}

bool Profile::isOversubscribed() const {
  constexpr uint64_t LeastReadyNs = 50'000'000;
  Metrics Times = threadTimes();
  return hasCpuTime() && Times[Metric::ReadyNs] >
                             std::max(Times[Metric::CpuNs] / 10, LeastReadyNs);
}

std::vector<LockTotals> Profile::locks() const {
  MapVector<SiteId, LockTotals> BySite;
  for (const auto &[Id, Use] : Tree.Locks) {
    LockTotals &Lock = BySite[Tree[Id].Site];
    Lock.Site = Tree[Id].Site;
    Lock.Use += Use;
    Lock.Paths.push_back(Id);
  }
  auto Cost = [](const Figures &Waited, const LockUse &Use) {
    return std::pair(std::max(Waited.Self[Metric::WallNs], Use.BlamedNs),
                     Use.HeldNs);
  };
  std::vector<LockTotals> Locks;
  for (auto &[Id, Lock] : BySite) {
    stable_sort(Lock.Paths, [&](PathId Left, PathId Right) {
      return Cost(Tree[Left], Tree.Locks.at(Left)) >
             Cost(Tree[Right], Tree.Locks.at(Right));
    });
    Locks.push_back(std::move(Lock));
  }
  stable_sort(Locks, [&](const LockTotals &Left, const LockTotals &Right) {
    return Cost(Sites[Left.Site], Left.Use).first >
           Cost(Sites[Right.Site], Right.Use).first;
  });
  return Locks;
}

std::vector<TargetTotals> Profile::targets() const {
  MapVector<SiteId, DeviceUse> BySite;
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    if (!siteOf(Id).isTarget())
      continue;
    DeviceUse &Use = BySite[Tree[Id].Site];
    if (auto Found = Tree.Transfers.find(Id); Found != Tree.Transfers.end())
      Use += Found->second;
  }
  std::vector<TargetTotals> Targets;
  for (const auto &[Id, Use] : BySite)
    Targets.push_back({Id, Use});
  auto Cost = [&](const TargetTotals &Target) {
    return std::max(Target.Use.TimedNs,
                    Sites[Target.Site].Total[Metric::WallNs]);
  };
  stable_sort(Targets,
              [&](const TargetTotals &Left, const TargetTotals &Right) {
                return Cost(Left) > Cost(Right);
              });
  return Targets;
}

} // namespace cygnet
