//===- Estimate.cpp - The times of one file -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "estimate/Estimate.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

using format::SampleKind;
using format::SampleRole;

/// Returns a thread's times in \p Span, in place of the \p Sampled ones. Looks
/// at a running thread are rare, so they estimate its ready time badly. But if
/// its whole \p Life was recorded, its wall-clock time in the span is known,
/// and the times are fitted to that.
static Metrics fitToSpan(const Metrics &Sampled, const format::Thread &Whole,
                         TimeSpan Life, TimeSpan Span) {
  if (Whole.Count != 1 || !Sampled[Metric::WallNs] ||
      lessOrZero(Life.ToNs, Life.FromNs) > 1.05 * Whole.WallNs)
    return Sampled;
  uint64_t LeftNs = lessOrZero(std::min(Life.ToNs, Span.ToNs),
                               std::max(Life.FromNs, Span.FromNs));
  Metrics Fitted;
  auto Take = [&](uint64_t WantedNs) {
    uint64_t TakenNs = std::min(WantedNs, LeftNs);
    LeftNs -= TakenNs;
    Fitted[Metric::WallNs] += TakenNs;
    return TakenNs;
  };
  Fitted[Metric::CpuNs] = Take(Sampled[Metric::CpuNs]);
  Take(Sampled.blockedNs());
  Fitted[Metric::ReadyNs] = Take(timesOf(Whole)[Metric::ReadyNs]);
  return Fitted;
}

/// Scales a \p Part of \p Sampled, so that all parts add up to \p Fitted. Ready
/// time that no look saw is shared out as CPU time is.
static void scaleToFit(Metrics &Part, const Metrics &Sampled,
                       const Metrics &Fitted) {
  auto Share = [](double Some, double All) { return All ? Some / All : 0; };
  uint64_t SeenReadyNs =
      std::min(Sampled[Metric::ReadyNs], Fitted[Metric::ReadyNs]);
  double OfCpu = Share(Part[Metric::CpuNs], Sampled[Metric::CpuNs]);
  double OfReady = Share(Part[Metric::ReadyNs], Sampled[Metric::ReadyNs]);
  double OfBlocked = Share(Part.blockedNs(), Sampled.blockedNs());
  double OfUnseen = Sampled[Metric::CpuNs]
                        ? OfCpu
                        : Share(Part[Metric::WallNs], Sampled[Metric::WallNs]);
  Part[Metric::CpuNs] = toWhole(OfCpu * Fitted[Metric::CpuNs]);
  Part[Metric::ReadyNs] =
      toWhole(OfReady * SeenReadyNs +
              OfUnseen * (Fitted[Metric::ReadyNs] - SeenReadyNs));
  Part[Metric::WallNs] =
      SaturatingAdd(Part[Metric::CpuNs], Part[Metric::ReadyNs],
                    toWhole(OfBlocked * Fitted.blockedNs()));
}

/// Sets the time of each thread and path to the sum of its moments in \p Span.
static void addUpSpan(const Records &File, TimeSpan Span, Estimate &Times) {
  std::vector<Metrics> Sampled(File.Threads.size());
  for (auto [Moment, Time] : zip_equal(File.Moments, Times.Moments))
    Sampled[Moment.Thread - 1] += Time;
  Times.CpuNs = 0;
  for (auto [Index, Thread] : enumerate(Times.Threads)) {
    Thread = {fitToSpan(Sampled[Index], File.Threads[Index], File.Lives[Index],
                        Span)};
    Thread.Whole[Metric::WallSamples] = Thread.Whole[Metric::CpuSamples] = 0;
    addTo(Times.CpuNs, Thread.Whole[Metric::CpuNs]);
  }
  for (auto [Moment, Time] : zip_equal(File.Moments, Times.Moments)) {
    scaleToFit(Time, Sampled[Moment.Thread - 1],
               Times.Threads[Moment.Thread - 1].Whole);
    Times.Paths.push_back({Moment.Path, SampleRole::Own, Time});
  }
}

/// Estimates the time of each sampled address. Addresses have no timeline, so
/// in a span each keeps the same share of its time as its site does.
static void addAddresses(const Records &File, const TimePlacement &Placement,
                         Estimate &Times) {
  // Weights has the samples' weight in the span and in the whole run, by
  // thread, site and kind.
  std::map<std::array<uint64_t, 3>, std::pair<double, double>> Weights;
  auto WeightsOf = [&](const auto &Record) -> auto & {
    return Weights[{Record.Thread,
                    Record.Path ? File.Paths[Record.Path - 1].Site : 0,
                    Record.SampleKind}];
  };
  if (File.Span) {
    for (const format::Moment &Moment : File.Moments)
      WeightsOf(Moment).first += Moment.Weight;
    for (const format::Samples &Samples : File.Samples)
      WeightsOf(Samples).second +=
          Samples.hasRole(SampleRole::Own) ? Samples.Weight : 0;
  }
  for (const format::Address &Address : File.Addresses) {
    auto TimeOf = [&](SampleKind Kind, uint64_t Count, uint64_t Weight) {
      double Part = 1;
      if (File.Span) {
        auto [InSpan, All] = Weights[{Address.Thread, Address.Site,
                                      static_cast<uint64_t>(Kind)}];
        Part = All ? InSpan / All : 0;
      }
      return Placement.timeOf(Address.Thread, Kind, toWhole(Part * Count),
                              Part * Weight);
    };
    Times.Addresses.push_back(
        TimeOf(SampleKind::Event, Address.EventSamples, Address.EventWeight));
    Times.Addresses.back() +=
        TimeOf(SampleKind::Tick, Address.TickSamples, Address.TickSamples);
  }
}

Estimate estimateTimes(const Records &File,
                       const std::vector<bool> &IsThreadShown,
                       EstimateOptions Options) {
  TimePlacement Placement(File, IsThreadShown);
  Estimate Times;
  Times.CpuNs = File.Process.Header.CpuNs;
  for (auto [Index, Thread] : enumerate(File.Threads))
    Times.Threads.push_back(
        {timesOf(Thread), Placement.unsampledTime(Index + 1)});
  for (auto [Index, Samples] : enumerate(File.Samples))
    if (!File.Span || !Samples.hasRole(SampleRole::Own))
      Times.Paths.push_back({Samples.Path,
                             static_cast<SampleRole>(Samples.Role),
                             Placement.timeOfRecord(Index)});
  if (File.Span || Options.KeepsTimeline)
    for (const format::Moment &Moment : File.Moments)
      Times.Moments.push_back(Placement.timeOf(Moment));
  if (File.Span)
    addUpSpan(File, *File.Span, Times);
  for (auto [Index, Thread] : enumerate(Times.Threads))
    Thread.Account = Placement.account(Index + 1, Thread.Whole[Metric::CpuNs]);
  if (Options.KeepsAddresses)
    addAddresses(File, Placement, Times);
  return Times;
}

} // namespace cygnet
