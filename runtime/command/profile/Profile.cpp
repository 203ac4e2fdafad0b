//===- Profile.cpp - One or more profiles, merged -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Profile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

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
    Longest = std::max(Longest, Process.Header.WallNs);
  return Longest;
}

bool Profile::isComplete() const {
  return all_of(Processes, [](const ProcessInfo &Process) {
    return Process.Header.Complete;
  });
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
  auto WaitedAndHeld = [&](PathId Id) {
    return std::pair(Tree[Id].Self[Metric::WallNs], Tree.Locks.at(Id).HeldNs);
  };
  std::vector<LockTotals> Locks;
  for (auto &[Id, Lock] : BySite) {
    stable_sort(Lock.Paths, [&](PathId Left, PathId Right) {
      return WaitedAndHeld(Left) > WaitedAndHeld(Right);
    });
    Locks.push_back(std::move(Lock));
  }
  stable_sort(Locks, [&](const LockTotals &Left, const LockTotals &Right) {
    return Sites[Left.Site].Self[Metric::WallNs] >
           Sites[Right.Site].Self[Metric::WallNs];
  });
  return Locks;
}

std::vector<TargetTotals> Profile::targets() const {
  MapVector<SiteId, BytesMoved> BySite;
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    if (!siteOf(Id).isTarget())
      continue;
    BytesMoved &Bytes = BySite[Tree[Id].Site];
    if (auto Found = Tree.Transfers.find(Id); Found != Tree.Transfers.end())
      Bytes += Found->second;
  }
  std::vector<TargetTotals> Targets;
  for (const auto &[Id, Bytes] : BySite)
    Targets.push_back({Id, Bytes});
  stable_sort(Targets,
              [&](const TargetTotals &Left, const TargetTotals &Right) {
                return Sites[Left.Site].Total[Metric::WallNs] >
                       Sites[Right.Site].Total[Metric::WallNs];
              });
  return Targets;
}

} // namespace cygnet
