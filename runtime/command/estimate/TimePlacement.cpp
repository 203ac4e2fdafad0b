//===- TimePlacement.cpp - From samples to time ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "estimate/TimePlacement.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>
#include <set>

using namespace llvm;

namespace cygnet {

/// A thread that lives for less than this pools its samples; see SampleGroup.
static constexpr uint64_t ShortLifeNs = 100'000'000;

static constexpr auto EventKind =
    static_cast<size_t>(format::SampleKind::Event);
static constexpr auto TickKind = static_cast<size_t>(format::SampleKind::Tick);
static constexpr auto RunningKind =
    static_cast<size_t>(format::SampleKind::Running);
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

double TimePlacement::SampleGroup::userNs() const {
  return Weights[EventKind] ? std::min(EventNs, Times[Metric::CpuNs]) : 0;
}

void TimePlacement::SampleGroup::placeCpuTime(double TickNs) {
  auto Place = [&](size_t Kind, double Ns) {
    if (Weights[Kind])
      CpuRates[Kind] += Ns / Weights[Kind];
    IsCpuPlaced |= Weights[Kind] != 0 && Ns > 0;
  };
  double RestNs = Times[Metric::CpuNs] - userNs();
  double TickedNs = Weights[TickKind] * TickNs;
  Place(EventKind, userNs());

  // There are Running samples only from times when no signal came through.
  if (Weights[RunningKind] && (RestNs > TickedNs || !Weights[TickKind])) {
    Account.FromOutsideNs = toWhole(RestNs - TickedNs);
    Place(RunningKind, RestNs - TickedNs);
    RestNs = TickedNs;
  }
  // A few ticks must not stand for far more time than they can have seen.
  constexpr double MostNsPerTickedNs = 4;
  if (Weights[EventKind] && RestNs > MostNsPerTickedNs * TickedNs) {
    Account.SpreadSystemNs = toWhole(RestNs - MostNsPerTickedNs * TickedNs);
    Place(EventKind, RestNs - MostNsPerTickedNs * TickedNs);
    RestNs = MostNsPerTickedNs * TickedNs;
  }
  Place(TickKind, RestNs);

  uint64_t InThreadNs = lessOrZero(Times[Metric::CpuNs], Account.FromOutsideNs);
  if (!IsCpuPlaced) {
    Account.UnsampledNs = InThreadNs;
  } else if (Weights[EventKind]) {
    Account.ByEventNs = InThreadNs;
  } else {
    Account.ByTimerNs = InThreadNs;
    if (Times[Metric::ReadyNs] > Times[Metric::CpuNs] / 20)
      Account.ByContendedTimerNs = InThreadNs;
  }
}

/// Each part of the time goes first to the looks of its own kind, then to those
/// of the other kind, and last to the CPU samples. Of 100 ms ready and 500 ms
/// blocked, with Ready looks that can bear 60 ms and Blocked ones 530 ms:
///
///   Ready looks     60 ms ready
///   Blocked looks   500 ms blocked, and 30 ms ready in a thread mostly asleep
///   CPU samples     the last 10 ms ready
void TimePlacement::SampleGroup::placeTimeOffCpu() {
  // Places as much of Ns as it can on the looks of one kind, and returns the
  // rest. A look's weight is the time that it stands for, so the weights bound
  // the time that the looks can take. Time beyond the bound, such as what a
  // hypervisor stole, is not theirs.
  auto PlaceOnLooks = [&](size_t Kind, double Ns, bool IsReady) {
    if (!Weights[Kind])
      return Ns;
    // The sum of N looks has a relative standard error of 1 / sqrt(N).
    constexpr double StandardErrors = 4;
    double BoundNs =
        Weights[Kind] *
        (1 + StandardErrors / std::sqrt(std::max(Counts[Kind], 1.0)));
    double RoomNs = std::max(BoundNs - OffCpuRates[Kind] * Weights[Kind], 0.0);
    double PlacedNs = IsCpuPlaced ? std::min(Ns, RoomNs) : Ns;
    OffCpuRates[Kind] += PlacedNs / Weights[Kind];
    ReadyRates[Kind] += IsReady ? PlacedNs / Weights[Kind] : 0;
    return Ns - PlacedNs;
  };
  double ReadyNs = Times[Metric::ReadyNs];
  double BlockedNs = Times.offCpu().Ns - ReadyNs;
  ReadyNs = PlaceOnLooks(ReadyKind, ReadyNs, /*IsReady=*/true);
  BlockedNs = PlaceOnLooks(BlockedKind, BlockedNs, /*IsReady=*/false);
  // A thread that mostly sleeps waits for a core when it wakes up.
  if (!IsCpuPlaced ||
      Times.offCpu().Ns - Times[Metric::ReadyNs] > Times[Metric::CpuNs])
    ReadyNs = PlaceOnLooks(BlockedKind, ReadyNs, /*IsReady=*/true);
  // The timer of the runtime's own thread can end a short sleep that is nearly
  // over, and the look then finds the sleeper ready.
  BlockedNs = PlaceOnLooks(ReadyKind, BlockedNs, /*IsReady=*/false);

  // Time that no look saw came in short pieces, between pieces of CPU time.
  double CpuNs = std::max<double>(Times[Metric::CpuNs], 1);
  for (size_t Kind = 0; Kind < format::SampleKindCount; ++Kind) {
    OffCpuRates[Kind] += CpuRates[Kind] * (ReadyNs + BlockedNs) / CpuNs;
    ReadyRates[Kind] += CpuRates[Kind] * ReadyNs / CpuNs;
  }
  IsOffCpuPlaced = IsCpuPlaced || Weights[ReadyKind] || Weights[BlockedKind];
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
    RecordWeights.push_back(Samples.Weight);
    if (!Samples.hasRole(format::SampleRole::Own))
      continue;
    SampleGroup &Sampled = Groups[GroupOfThread[Samples.Thread - 1]];
    Sampled.Weights[Samples.SampleKind] += Samples.Weight;
    Sampled.Counts[Samples.SampleKind] += Samples.Count;
  }
  creditMissedTicks();
  for (SampleGroup &Sampled : Groups)
    Sampled.placeCpuTime(File.Process.Header.TickNs);
  discountOwnPreemptions();
  for (SampleGroup &Sampled : Groups)
    Sampled.placeTimeOffCpu();
}

void TimePlacement::correctWeight(size_t Index, double Weight) {
  const format::Samples &Samples = File.Samples[Index];
  RecordWeights[Index] = Weight;
  if (!Samples.hasRole(format::SampleRole::Own))
    return;
  auto &[Corrected, Original] =
      Corrections[{Samples.Thread, Samples.Path, Samples.SampleKind}];
  Corrected += Weight;
  Original += Samples.Weight;
}

/// Ticks miss most of a context switch, during which interrupts are off, and in
/// a virtual machine that can be most of a thread's system time. The time that
/// ticks have clearly missed goes to the ticks on the paths where the thread
/// blocks.
void TimePlacement::creditMissedTicks() {
  auto IsOwn = [](const format::Samples &Samples, size_t Kind) {
    return Samples.SampleKind == Kind &&
           Samples.hasRole(format::SampleRole::Own);
  };
  std::set<std::pair<uint64_t, uint64_t>> Blocking;
  for (const format::Samples &Samples : File.Samples)
    if (IsOwn(Samples, BlockedKind))
      Blocking.emplace(Samples.Thread, Samples.Path);
  std::vector<std::vector<size_t>> BlockingTicks(Groups.size());
  for (auto [Index, Samples] : enumerate(File.Samples))
    if (IsOwn(Samples, TickKind) &&
        Blocking.count({Samples.Thread, Samples.Path}))
      BlockingTicks[GroupOfThread[Samples.Thread - 1]].push_back(Index);

  double TickNs = std::max<double>(File.Process.Header.TickNs, 1);
  for (auto [Sampled, Indices] : zip_equal(Groups, BlockingTicks)) {
    double Seen = 0;
    for (size_t Index : Indices)
      Seen += File.Samples[Index].Weight;
    double Due = (Sampled.Times[Metric::CpuNs] - Sampled.userNs()) / TickNs;
    double Missed = Due - Sampled.Weights[TickKind];
    constexpr double StandardErrors = 3;
    if (!Seen || !Sampled.Weights[EventKind] || Sampled.Weights[RunningKind] ||
        Missed < StandardErrors * std::sqrt(Due))
      continue;
    // A few ticks may have fallen on a blocking path by chance, and must not be
    // scaled up without bound. So with N such ticks, the correction is capped
    // at N squared.
    Missed = std::min(Missed, Seen * Seen);
    for (size_t Index : Indices)
      correctWeight(Index, RecordWeights[Index] * (1 + Missed / Seen));
    Sampled.Weights[TickKind] += Missed;
  }
}

/// The runtime's own thread also finds a thread ready when it has just
/// preempted that thread itself. It drops such a look only if the thread has
/// run without a break since its last sample or look. The remaining false looks
/// are spread as CPU time is, and the kernel's time off the CPU says how many
/// there were, so they can be subtracted from each path's looks.
void TimePlacement::discountOwnPreemptions() {
  auto PathOf = [](const format::Samples &Samples) {
    return std::tuple(Samples.Thread, Samples.Path, Samples.Role);
  };
  std::map<std::tuple<uint64_t, uint64_t, uint64_t>, double> CpuNsOfPath;
  for (const format::Samples &Samples : File.Samples)
    if (Samples.SampleKind == ReadyKind)
      CpuNsOfPath.emplace(PathOf(Samples), 0);
  for (auto [Samples, Weight] : zip_equal(File.Samples, RecordWeights))
    if (auto Found = CpuNsOfPath.find(PathOf(Samples));
        Found != CpuNsOfPath.end())
      Found->second +=
          Weight * groupOf(Samples.Thread).CpuRates[Samples.SampleKind];

  std::vector<double> KeptWeights(Groups.size());
  for (auto [Index, Samples] : enumerate(File.Samples)) {
    if (Samples.SampleKind != ReadyKind)
      continue;
    const SampleGroup &Sampled = groupOf(Samples.Thread);
    double RealNs = std::max<double>(Sampled.Times[Metric::ReadyNs],
                                     Sampled.Times.offCpu().Ns -
                                         Sampled.Weights[BlockedKind]);
    double OwnShare =
        std::clamp((Sampled.Weights[ReadyKind] - RealNs) /
                       std::max<double>(Sampled.Times[Metric::CpuNs], 1),
                   0.0, 1.0);
    correctWeight(Index, std::max(Samples.Weight -
                                      OwnShare * CpuNsOfPath[PathOf(Samples)],
                                  0.0));
    if (Samples.hasRole(format::SampleRole::Own))
      KeptWeights[GroupOfThread[Samples.Thread - 1]] += RecordWeights[Index];
  }
  for (auto [Sampled, Weight] : zip_equal(Groups, KeptWeights))
    Sampled.Weights[ReadyKind] = Weight;
}

Metrics TimePlacement::timeOfRecord(size_t Index) const {
  const format::Samples &Samples = File.Samples[Index];
  return timeOf(Samples.Thread,
                static_cast<format::SampleKind>(Samples.SampleKind),
                Samples.Count, RecordWeights[Index]);
}

Metrics TimePlacement::timeOf(uint64_t Thread, format::SampleKind Kind,
                              uint64_t Count, double Weight) const {
  const SampleGroup &Sampled = groupOf(Thread);
  auto Index = static_cast<size_t>(Kind);
  Metrics Time;
  Time[Metric::CpuNs] = toWhole(Weight * Sampled.CpuRates[Index]);
  Time[Metric::ReadyNs] = toWhole(Weight * Sampled.ReadyRates[Index]);
  Time[Metric::WallNs] = SaturatingAdd(
      Time[Metric::CpuNs], toWhole(Weight * Sampled.OffCpuRates[Index]));
  if (Time[Metric::WallNs])
    Time[Metric::WallSamples] = Count;
  if (Time[Metric::CpuNs])
    Time[Metric::CpuSamples] = Count;
  return Time;
}

double TimePlacement::weightOf(const format::Moment &Moment) const {
  auto Found =
      Corrections.find({Moment.Thread, Moment.Path, Moment.SampleKind});
  if (Found == Corrections.end())
    return Moment.SampleKind == ReadyKind ? 0 : Moment.Weight;
  auto [Corrected, Original] = Found->second;
  return Original ? Moment.Weight * Corrected / Original : 0;
}

Metrics TimePlacement::timeOf(const format::Moment &Moment) const {
  return timeOf(Moment.Thread,
                static_cast<format::SampleKind>(Moment.SampleKind),
                Moment.Count, weightOf(Moment));
}

Metrics TimePlacement::unsampledTime(uint64_t Thread) const {
  const SampleGroup &Sampled = groupOf(Thread);
  if (Sampled.IsCpuPlaced || !File.Process.Header.SamplePeriodNs)
    return {};
  Metrics Time = timesOf(File.Threads[Thread - 1]);
  if (Sampled.IsOffCpuPlaced) {
    Time[Metric::WallNs] = Time[Metric::CpuNs];
    Time[Metric::ReadyNs] = 0;
  }
  return Time;
}

CpuAccount TimePlacement::account(uint64_t Thread, uint64_t CpuNs) const {
  const SampleGroup &Sampled = groupOf(Thread);
  if (!Sampled.Times[Metric::CpuNs] || !File.Process.Header.SamplePeriodNs)
    return {};
  double Share = double(CpuNs) / Sampled.Times[Metric::CpuNs];
  CpuAccount Part = Sampled.Account;
  for (auto Field : CpuAccount::Parts)
    Part.*Field = toWhole(Part.*Field * Share);
  return Part;
}

} // namespace cygnet
