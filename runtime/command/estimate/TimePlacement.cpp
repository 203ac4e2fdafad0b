//===- TimePlacement.cpp - From samples to time ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "estimate/TimePlacement.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>
#include <numeric>

using namespace llvm;

namespace cygnet {

/// A thread that lives for less than this pools its samples; see SampleGroup.
static constexpr uint64_t ShortLifeNs = 100'000'000;

static constexpr auto EventKind =
    static_cast<size_t>(format::SampleKind::Event);
static constexpr auto TickKind = static_cast<size_t>(format::SampleKind::Tick);
static constexpr auto RunningKind =
    static_cast<size_t>(format::SampleKind::Running);
static constexpr auto RunnableKind =
    static_cast<size_t>(format::SampleKind::Runnable);
static constexpr auto ReadyKind =
    static_cast<size_t>(format::SampleKind::Ready);
static constexpr auto BlockedKind =
    static_cast<size_t>(format::SampleKind::Blocked);

Metrics timesOf(const format::Thread &Thread) {
  // The clocks are not read at the same instant.
  Metrics Times;
  Times[Metric::CpuNs] = Thread.CpuNs;
  Times[Metric::WallNs] = std::max(Thread.WallNs, Thread.CpuNs);
  Times[Metric::ReadyNs] = std::min(Thread.ReadyNs, Times.offCpu().Ns);
  return Times;
}

double tickDoubtOf(const Metrics &ThreadsTimes) {
  return std::min(4.0 * ThreadsTimes.offCpu().Ns /
                      std::max<double>(ThreadsTimes[Metric::CpuNs], 1),
                  1.0);
}

/// Returns the most time that \p Count samples, which have seen \p SeenNs, can
/// stand for by chance. Their relative standard error is 1 / sqrt(Count).
static double reachNs(double SeenNs, double Count) {
  constexpr double StandardErrors = 4;
  return SeenNs * (1 + StandardErrors / std::sqrt(std::max(Count, 1.0)));
}

bool TimePlacement::SampleGroup::isCpuPlaced() const {
  return any_of(CpuNs, [](double Ns) { return Ns > 0; });
}

bool TimePlacement::SampleGroup::hasLooksOffCpu() const {
  return Weights[ReadyKind] || Weights[BlockedKind];
}

void TimePlacement::SampleGroup::placeCpuTime(double TickNs) {
  // Looks that come late or meet the thread's own core are dropped. They are
  // dropped at random, so the others can stand for them.
  constexpr double MostLooksPerKeptOne = 4;
  double WholeNs = Times[Metric::CpuNs];
  CpuNs[EventKind] =
      Weights[EventKind] ? std::min<double>(EventNs, WholeNs) : 0;
  double RestNs = WholeNs - CpuNs[EventKind];

  double TickedNs = Weights[TickKind] * TickNs, LookedNs = Weights[RunningKind];
  double SeenNs = std::min(
      RestNs, LookedNs ? TickedNs + reachNs(MostLooksPerKeptOne * LookedNs,
                                            Counts[RunningKind])
                       : reachNs(TickedNs, Counts[TickKind]));
  CpuNs[TickKind] =
      LookedNs ? TickedNs * std::min(SeenNs / (TickedNs + LookedNs), 1.0)
               : SeenNs;
  CpuNs[RunningKind] = SeenNs - CpuNs[TickKind];
  DoubtfulNs[TickKind] = CpuNs[TickKind] * tickDoubtOf(Times);

  // What is left goes to the biased looks. Beside the event it is system time
  // that no tick saw, which is mostly that of going to sleep and waking up.
  ByKind Shares = CpuNs;
  if (Weights[RunnableKind])
    (Shares = {})[RunnableKind] = 1;
  else if (Weights[BlockedKind] && CpuNs[EventKind] > RestNs)
    (Shares = {})[BlockedKind] = 1;
  double AllShares = std::accumulate(Shares.begin(), Shares.end(), 0.0);
  for (size_t Kind = 0; AllShares && Kind < Shares.size(); ++Kind) {
    double UnseenNs = (RestNs - SeenNs) * Shares[Kind] / AllShares;
    CpuNs[Kind] += UnseenNs;
    DoubtfulNs[Kind] += UnseenNs;
  }
}

/// A short sleep may end during the look that finds it, so that the thread
/// seems ready. So both kinds of look share the time by their weights, and only
/// then is the blocked time given to the Blocked ones first.
void TimePlacement::SampleGroup::placeTimeOffCpu() {
  double AllNs = Times.offCpu().Ns, AllReadyNs = Times[Metric::ReadyNs],
         AllBlockedNs = AllNs - AllReadyNs;
  double SeenNs = Weights[BlockedKind] + Weights[ReadyKind];
  // A look at a thread on the observer's own core is dropped, so looks may miss
  // its ready time. But a thread that mostly sleeps waits for a core where it
  // wakes up, which is where it was seen blocked.
  double SeenReadyNs = AllBlockedNs > Times[Metric::CpuNs]
                           ? AllReadyNs
                           : std::min(AllReadyNs, Weights[ReadyKind]);
  double LookedNs =
      std::min(std::clamp(SeenNs, AllBlockedNs, AllBlockedNs + SeenReadyNs),
               reachNs(SeenNs, Counts[BlockedKind] + Counts[ReadyKind]));
  if (!isCpuPlaced() && SeenNs)
    LookedNs = AllNs;

  double LookedReadyNs = std::max(LookedNs - AllBlockedNs, 0.0);
  if (SeenNs)
    OffCpuNs[BlockedKind] =
        std::max(LookedNs * Weights[BlockedKind] / SeenNs,
                 std::min(Weights[BlockedKind], LookedNs - LookedReadyNs));
  OffCpuNs[ReadyKind] = LookedNs - OffCpuNs[BlockedKind];
  ReadyNs[ReadyKind] = std::min(OffCpuNs[ReadyKind], LookedReadyNs);
  ReadyNs[BlockedKind] = LookedReadyNs - ReadyNs[ReadyKind];

  // Time that no look saw came in short pieces, between pieces of CPU time.
  for (size_t Kind = 0; Kind < CpuNs.size(); ++Kind) {
    double Share = CpuNs[Kind] / std::max<double>(Times[Metric::CpuNs], 1);
    OffCpuNs[Kind] += Share * (AllNs - LookedNs);
    ReadyNs[Kind] += Share * (AllReadyNs - LookedReadyNs);
  }
}

TimePlacement::TimePlacement(const Records &File,
                             const std::vector<bool> &IsThreadShown)
    : File(File) {
  // Shown and hidden threads share no samples, so that the paths of a narrowed
  // view add up to its threads' time.
  StringMap<size_t> ShownGroups, HiddenGroups;
  for (const format::Thread &Thread : File.Threads) {
    StringMap<size_t> &GroupOfPattern =
        IsThreadShown[GroupOfThread.size() + 1] ? ShownGroups : HiddenGroups;
    size_t Index = Groups.size();
    if (Thread.Tid != File.Process.Header.Pid &&
        Thread.WallNs / std::max<uint64_t>(Thread.Count, 1) < ShortLifeNs)
      Index = GroupOfPattern
                  .try_emplace(threadNamePattern(text(Thread.Name)), Index)
                  .first->second;
    Groups.resize(std::max(Groups.size(), Index + 1));
    GroupOfThread.push_back(Index);
    Groups[Index].Times += timesOf(Thread);
    addTo(Groups[Index].EventNs, Thread.EventNs);
  }
  for (const format::Samples &Samples : File.Samples) {
    if (!Samples.hasRole(format::SampleRole::Own))
      continue;
    SampleGroup &Sampled = Groups[GroupOfThread[Samples.Thread - 1]];
    Sampled.Weights[Samples.SampleKind] += Samples.Weight;
    Sampled.Counts[Samples.SampleKind] += Samples.Count;
  }
  for (SampleGroup &Sampled : Groups) {
    Sampled.placeCpuTime(std::max<double>(File.Process.Header.TickNs, 1));
    Sampled.placeTimeOffCpu();
  }
}

Metrics TimePlacement::timeOf(const SampleGroup &Sampled, uint64_t Kind,
                              uint64_t Count, double Weight) {
  double Share = Sampled.Weights[Kind] ? Weight / Sampled.Weights[Kind] : 0;
  Metrics Time;
  Time[Metric::CpuNs] = toWhole(Share * Sampled.CpuNs[Kind]);
  Time[Metric::DoubtfulNs] = toWhole(Share * Sampled.DoubtfulNs[Kind]);
  Time[Metric::ReadyNs] = toWhole(Share * Sampled.ReadyNs[Kind]);
  Time[Metric::WallNs] = SaturatingAdd(Time[Metric::CpuNs],
                                       toWhole(Share * Sampled.OffCpuNs[Kind]));
  if (Time[Metric::WallNs])
    Time[Metric::WallSamples] = Count;
  if (Time[Metric::CpuNs] && Kind != BlockedKind)
    Time[Metric::CpuSamples] = Count;
  return Time;
}

Metrics TimePlacement::unsampledTime(uint64_t Thread) const {
  const SampleGroup &Sampled = groupOf(Thread);
  if (Sampled.isCpuPlaced() || !File.Process.Header.SamplePeriodNs)
    return {};
  Metrics Time = timesOf(File.Threads[Thread - 1]);
  Time[Metric::DoubtfulNs] = Time[Metric::CpuNs];
  if (Sampled.hasLooksOffCpu()) {
    Time[Metric::WallNs] = Time[Metric::CpuNs];
    Time[Metric::ReadyNs] = 0;
  }
  return Time;
}

} // namespace cygnet
