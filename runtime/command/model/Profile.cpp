//===- Profile.cpp - One or more profiles, merged -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Profile.h"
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

size_t Profile::countedPaths() const {
  size_t Count = 0;
  for (PathId Id = 1; Id < Tree.size(); ++Id)
    Count += !Tree[Id].IsUncounted;
  return Count;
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

Error Profile::requireThreads(StringRef Option) const {
  auto Old = find_if_not(Processes, std::mem_fn(&ProcessInfo::HasThreads));
  if (Old == Processes.end())
    return Error::success();
  return createStringError(Option + " needs threads and CPU time, which '" +
                           Old->File + "' lacks since " +
                           Old->whyItLacksThreads());
}

Error Profile::require(Metric Id, StringRef Option) const {
  if (has(Id))
    return Error::success();
  if (!infoOf(Id).IsOptional)
    return requireThreads(Option);
  if (Id != Metric::Work)
    return createStringError(
        Option + " needs the heap's blocks, which this profile lacks; run the "
                 "program with CYGNET_HEAP=on");
  return createStringError(Option + " needs work, which this profile lacks; "
                                    "build with 'cygnet cc --work'");
}

void Profile::scale(double Factor) {
  for (auto Part : {&Figures::Self, &Figures::Total}) {
    for (PathId Id = Top; Id < Tree.size(); ++Id)
      (Tree[Id].*Part).scale(Factor);
    for (Site &Summed : Sites)
      (Summed.*Part).scale(Factor);
  }
  for (uint64_t &Calls : make_second_range(DeviceCalls))
    Calls = toWhole(Calls * Factor);
}

bool Profile::isOversubscribed() const {
  constexpr uint64_t LeastReadyNs = 50'000'000;
  const Metrics &Times = total();
  return has(Metric::ReadyNs) &&
         Times[Metric::ReadyNs] >
             std::max(Times[Metric::CpuNs] / 10, LeastReadyNs);
}

SampledTime Profile::timeOfEntries(SiteId Id) const {
  SampledTime Time = Sites[Id].Total.wall();
  if (const EntryTimes *Times = Span ? nullptr : Past.entriesOf(Id))
    addTo(Time.Ns, Times->SuspendedNs);
  return Time;
}

std::vector<SiteId> Profile::regions() const {
  std::vector<SiteId> Found;
  for (auto [Id, Named] : enumerate(Sites))
    if (Named.IsInTree && format::isRegionOrRequest(Named.Kind))
      Found.push_back(Id);
  auto Weight = [&](SiteId Id) {
    return std::pair(timeOfEntries(Id).Ns, Sites[Id].calls());
  };
  stable_sort(Found, [&](SiteId Left, SiteId Right) {
    return Weight(Left) > Weight(Right);
  });
  return Found;
}

std::vector<SitePaths>
Profile::costliest(function_ref<bool(SiteKind)> Selects) const {
  MapVector<SiteId, std::vector<PathId>> BySite;
  for (PathId Id = 1; Id < Tree.size(); ++Id)
    if (Selects(siteOf(Id).Kind))
      BySite[Tree[Id].Site].push_back(Id);
  std::vector<SitePaths> Found;
  for (auto &[Id, Paths] : BySite) {
    stable_sort(Paths, [&](PathId Left, PathId Right) {
      return Tree[Left].delay() > Tree[Right].delay();
    });
    Found.push_back({Id, std::move(Paths)});
  }
  stable_sort(Found, [&](const SitePaths &Left, const SitePaths &Right) {
    return Sites[Left.Site].delay().first > Sites[Right.Site].delay().first;
  });
  return Found;
}

} // namespace cygnet
