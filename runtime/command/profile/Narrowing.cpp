//===- Narrowing.cpp - Keeping the time of one part of a run --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Narrowing.h"

using namespace llvm;

namespace cygnet {

static constexpr uint64_t NsPerUs = 1000;

TimeSpan spanOf(const format::Moment &Moment, const ProcessInfo &Process) {
  auto InNs = [&](uint64_t Us) {
    return std::min(SaturatingMultiply(Us, NsPerUs), Process.Header.WallNs);
  };
  return {InNs(Moment.StartUs),
          InNs(SaturatingAdd(Moment.StartUs, Moment.LengthUs))};
}

void clipHistory(Records &File, TimeSpan Span) {
  for (format::Moment &Moment : File.Moments) {
    TimeSpan Whole = spanOf(Moment, File.Process);
    uint64_t FromNs = std::max(Whole.FromNs, Span.FromNs),
             ToNs = std::min(Whole.ToNs, Span.ToNs);
    if (FromNs == Whole.FromNs && ToNs == Whole.ToNs)
      continue;
    double Part =
        FromNs < ToNs ? double(ToNs - FromNs) / (Whole.ToNs - Whole.FromNs) : 0;
    Moment.Weight = toWhole(Part * Moment.Weight);
    Moment.Count = toWhole(std::ceil(Part * Moment.Count));
    Moment.StartUs = FromNs / NsPerUs;
    Moment.LengthUs = lessOrZero(ToNs, FromNs) / NsPerUs;
  }
  erase_if(File.Moments,
           [](const format::Moment &Moment) { return !Moment.Weight; });
  for (SlowEntryRecords &Entry : File.SlowEntries)
    Entry.IsOutside = Entry.StartNs >= Span.ToNs ||
                      SaturatingAdd(Entry.StartNs, Entry.Ns) <= Span.FromNs;
}

/// The weight of the samples of each thread, site and kind.
using WeightsBySite = std::map<std::array<uint64_t, 3>, double>;

static WeightsBySite weighSites(const Records &File) {
  WeightsBySite Weights;
  for (const format::Samples &Samples : File.Samples)
    if (Samples.Path && Samples.hasRole(format::SampleRole::Own))
      Weights[{Samples.Thread, File.Paths[Samples.Path - 1].Site,
               Samples.SampleKind}] += Samples.Weight;
  return Weights;
}

/// Addresses have no timeline, so each keeps as much of its time as its site.
static void scaleAddresses(Records &File, WeightsBySite Before) {
  WeightsBySite After = weighSites(File);
  for (format::Address &Address : File.Addresses) {
    auto Scale = [&](uint64_t &Value, format::SampleKind Kind) {
      std::array<uint64_t, 3> Key = {Address.Thread, Address.Site,
                                     static_cast<uint64_t>(Kind)};
      Value = Before[Key] ? toWhole(Value * After[Key] / Before[Key]) : 0;
    };
    Scale(Address.EventSamples, format::SampleKind::Event);
    Scale(Address.EventWeight, format::SampleKind::Event);
    Scale(Address.TickSamples, format::SampleKind::Tick);
  }
  erase_if(File.Addresses, [](const format::Address &Address) {
    return !Address.EventWeight && !Address.TickSamples;
  });
}

/// Gives the stretch of the run that each thread's timeline covers.
static std::vector<TimeSpan> findLives(const Records &File) {
  std::vector<TimeSpan> Lives(File.Threads.size(), {UINT64_MAX, 0});
  for (const format::Moment &Moment : File.Moments) {
    TimeSpan Own = spanOf(Moment, File.Process),
             &Life = Lives[Moment.Thread - 1];
    Life = {std::min(Life.FromNs, Own.FromNs), std::max(Life.ToNs, Own.ToNs)};
  }
  return Lives;
}

/// Looks at a running thread are rare, so they tell badly when it had no core.
/// But its time in \p Span is known, if it was recorded for all its \p Life.
static void fitToSpan(format::Thread &Narrowed, const format::Thread &Whole,
                      TimeSpan Life, TimeSpan Span) {
  if (Whole.Count != 1 ||
      lessOrZero(Life.ToNs, Life.FromNs) > 1.05 * Whole.WallNs)
    return;
  uint64_t LeftNs = lessOrZero(std::min(Life.ToNs, Span.ToNs),
                               std::max(Life.FromNs, Span.FromNs));
  auto Take = [&](uint64_t WantedNs) {
    uint64_t TakenNs = std::min(WantedNs, LeftNs);
    LeftNs -= TakenNs;
    return TakenNs;
  };
  uint64_t BlockedNs = lessOrZero(
      Narrowed.WallNs, SaturatingAdd(Narrowed.CpuNs, Narrowed.ReadyNs));
  Narrowed.CpuNs = Take(Narrowed.CpuNs);
  BlockedNs = Take(BlockedNs);
  Narrowed.ReadyNs = Take(timesOf(Whole)[Metric::ReadyNs]);
  Narrowed.WallNs = Narrowed.CpuNs + BlockedNs + Narrowed.ReadyNs;
}

void narrowTime(Records &File, TimeSpan Span) {
  TimePlacement Whole(File, std::vector<bool>(File.Threads.size() + 1, true));
  WeightsBySite Before = weighSites(File);
  std::vector<TimeSpan> Lives = findLives(File);
  clipHistory(File, Span);
  std::vector<format::Thread> Threads = File.Threads;
  for (format::Thread &Thread : Threads)
    Thread.WallNs = Thread.CpuNs = Thread.ReadyNs = Thread.EventNs = 0;
  erase_if(File.Samples, [](const format::Samples &Samples) {
    return Samples.hasRole(format::SampleRole::Own);
  });
  std::map<std::array<uint64_t, 3>, format::Samples> Kept;
  File.Process.Header.CpuNs = 0;
  for (format::Moment &Moment : File.Moments) {
    Metrics Time = Whole.timeOf(Moment);
    format::Thread &Thread = Threads[Moment.Thread - 1];
    addTo(Thread.WallNs, Time[Metric::WallNs]);
    addTo(Thread.CpuNs, Time[Metric::CpuNs]);
    addTo(Thread.ReadyNs, Time[Metric::ReadyNs]);
    if (Moment.SampleKind == static_cast<uint64_t>(format::SampleKind::Event))
      addTo(Thread.EventNs, Time[Metric::CpuNs]);
    addTo(File.Process.Header.CpuNs, Time[Metric::CpuNs]);
    Moment.Weight = toWhole(Whole.weightOf(Moment));
    format::Samples &Sum =
        Kept.try_emplace(
                {Moment.Thread, Moment.Path, Moment.SampleKind},
                format::Samples{Moment.Thread, Moment.Path, Moment.SampleKind})
            .first->second;
    addTo(Sum.Count, Moment.Count);
    addTo(Sum.Weight, Moment.Weight);
  }
  append_range(File.Samples, make_second_range(Kept));
  for (auto [Narrowed, Thread, Life] : zip_equal(Threads, File.Threads, Lives))
    if (Narrowed.WallNs)
      fitToSpan(Narrowed, Thread, Life, Span);
  File.Threads = std::move(Threads);
  scaleAddresses(File, std::move(Before));
}

Error requireTimeline(const Records &File, StringRef Option) {
  StringRef Cause;
  if (!File.Process.hasCpuTime())
    Cause = "it has format 1; run the program again with this Cygnet's runtime";
  else if (!File.Process.Header.SamplePeriodNs)
    Cause = "it has no time at all, as with CYGNET_TIME=off";
  else if (File.Moments.empty() && File.Samples.size() > 1 &&
           none_of(File.Caveats, [](const format::Caveat &Noted) {
             return Noted.Code ==
                    static_cast<uint64_t>(format::CaveatCode::TimelineLost);
           }))
    Cause = "an older runtime wrote it";
  if (Cause.empty())
    return Error::success();
  return createStringError(
      Option + " needs a timeline, which this profile lacks since " + Cause);
}

} // namespace cygnet
