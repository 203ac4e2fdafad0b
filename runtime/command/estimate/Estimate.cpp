//===- Estimate.cpp - The times of one file -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "estimate/Estimate.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace cygnet {

using format::SampleRole;

bool isWholeLifeRecorded(uint64_t Count, TimeSpan Life, uint64_t WallNs) {
  return Count == 1 && lessOrZero(Life.ToNs, Life.FromNs) <= 1.05 * WallNs;
}

/// Returns a thread's times in \p Span, in place of the \p Sampled ones. Looks
/// at a running thread are rare, so they estimate its ready time badly. But if
/// its whole \p Life was recorded, its wall-clock time in the span is known,
/// and the times are fitted to that.
static Metrics fitToSpan(const Metrics &Sampled, const format::Thread &Whole,
                         TimeSpan Life, TimeSpan Span) {
  if (!Sampled[Metric::WallNs] ||
      !isWholeLifeRecorded(Whole.Count, Life, Whole.WallNs))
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
  Part[Metric::DoubtfulNs] =
      toWhole(Share(Part[Metric::DoubtfulNs], Sampled[Metric::CpuNs]) *
              Fitted[Metric::CpuNs]);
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
    Thread.Whole[Metric::WallSamples] = Thread.Whole[Metric::CpuSamples] =
        Thread.Whole[Metric::DoubtfulNs] = 0;
    addTo(Times.CpuNs, Thread.Whole[Metric::CpuNs]);
  }
  for (auto [Moment, Time] : zip_equal(File.Moments, Times.Moments)) {
    scaleToFit(Time, Sampled[Moment.Thread - 1],
               Times.Threads[Moment.Thread - 1].Whole);
    Times.Paths.push_back({Moment.Thread, Moment.Path, SampleRole::Own, Time});
  }
}

static void addSplits(const Records &File,
                      const std::vector<bool> &IsThreadShown, Estimate &Times) {
  if (File.PathAddresses.empty() && File.Addresses.empty())
    return;
  std::map<std::pair<uint64_t, uint64_t>, Metrics> ByPath;
  for (const auto &[Thread, Path, Role, Time] : Times.Paths)
    if (Role == SampleRole::Own && IsThreadShown[Thread] && Time[Metric::CpuNs])
      ByPath[{Thread, Path}] += Time;
  for (const auto &[Key, Time] : ByPath)
    Times.Splits.push_back({Key.first, Key.second, Time});
  splitByCode(File, Times.Splits);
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
  for (const format::Samples &Samples : File.Samples) {
    Metrics Time = Placement.timeOf(Samples);
    bool IsOwn = Samples.hasRole(SampleRole::Own);
    if (IsOwn && IsThreadShown[Samples.Thread])
      addTo(Times.Account[Samples.SampleKind], Time[Metric::CpuNs]);
    if (!File.Span || !IsOwn)
      Times.Paths.push_back({Samples.Thread, Samples.Path,
                             static_cast<SampleRole>(Samples.Role), Time});
  }
  if (File.Span || Options.KeepsTimeline)
    for (const format::Moment &Moment : File.Moments)
      Times.Moments.push_back(Placement.timeOf(Moment));
  if (File.Span)
    addUpSpan(File, *File.Span, Times);
  addSplits(File, IsThreadShown, Times);
  return Times;
}

} // namespace cygnet
