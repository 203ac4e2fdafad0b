//===- Metrics.h - The figures that a path has ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every figure of a path or function is a Metric. Reading, subtracting, hiding,
// scaling, merging, the spread over ranks, the JSON export and the page work on
// all of them alike. So a new counter needs an enumerator and an element of
// MetricTable, and no code.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_METRICS_H
#define CYGNET_COMMAND_READ_METRICS_H

#include "cygnet/RecordShapes.h"
#include "cygnet/Saturating.h"
#include "text/Formatting.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <memory>

namespace cygnet {

enum class Metric : uint8_t {
  Calls,
  /// Wall-clock time, on the CPU and off it.
  WallNs,
  WallSamples,
  CpuNs,
  CpuSamples,
  /// The part of the time off the CPU in which the thread waited for a core.
  ReadyNs,
  /// What a library call allocated, or gave to MPI.
  Bytes,
  /// The instructions that ran, by LLVM's cost model.
  Work,
  /// The time that OpenMP's workers were idle while this serial code ran.
  IdleBlameNs,
  /// The part of CpuNs that was placed by samples which may be biased.
  DoubtfulNs,
  /// The variance of CpuNs, in square microseconds, that comes from dividing a
  /// path's time among its code.
  SplitVariance,

  // Few paths have any of the following, so Metrics allocates them only on
  // demand.

  /// For a root or a target directive: the wall-clock time in and beneath it of
  /// the threads that entered it, without those that only helped.
  DurationNs,
  LockSets,
  LockTestsOk,
  LockTestsFailed,
  HeldNs,
  /// The time that other threads waited for the lock while it was held.
  BlamedNs,
  BytesToDevice,
  BytesFromDevice,
  HostLaunches,
  TimedLaunches,
  TimedNs,
  WaitedForDeviceNs,
  /// The calls of functions that allocate from the heap, and their bytes.
  Allocations,
  AllocatedBytes,
  // These are as in format::HeldBlocks and format::Mapped.
  LiveBytes,
  LiveBlocks,
  PeakBytes,
  MappedBytes,
  MostMappedBytes,
  /// What MPI calls really moved.
  SentBytes,
  ReceivedBytes,
};

/// How a figure beneath a root is scaled up for the entries that were not
/// collected; see model/RootScaling.h.
enum class Scaling : uint8_t {
  AsCalls,
  AsWallTime,
  AsCpuTime,
  ByOwnRule,
  /// The figure is a state of the heap, and no sum over the run.
  Never
};

struct MetricInfo {
  Metric Id;
  /// The counter that it is read from, if any.
  format::CounterId Source;
  /// Its keys among the figures of the JSON export, which may be empty.
  llvm::StringRef SelfKey, TotalKey;
  Scaling Scale = Scaling::AsCalls;
  /// A file has this metric only if it has threads and their samples.
  bool NeedsThreads = false;
  /// A profile has this metric only if some file has a record of its Source.
  bool IsOptional = false;
};

inline constexpr MetricInfo MetricTable[] = {
    {Metric::Calls, {}, "calls", ""},
    {Metric::WallNs, {}, "self_ns", "total_ns", Scaling::ByOwnRule},
    {Metric::WallSamples,
     {},
     "self_samples",
     "total_samples",
     Scaling::ByOwnRule},
    {Metric::CpuNs,
     {},
     "self_cpu_ns",
     "total_cpu_ns",
     Scaling::ByOwnRule,
     true},
    {Metric::CpuSamples,
     {},
     "self_cpu_samples",
     "total_cpu_samples",
     Scaling::ByOwnRule,
     true},
    {Metric::ReadyNs,
     {},
     "self_ready_ns",
     "total_ready_ns",
     Scaling::ByOwnRule,
     true},
    {Metric::Bytes, &format::Bytes::Count, "bytes", ""},
    {Metric::Work, &format::Work::Count, "self_work", "total_work",
     Scaling::AsCalls, false, true},
    {Metric::IdleBlameNs, {}, "idle_blame_ns", "", Scaling::AsWallTime, true},
    {Metric::DoubtfulNs, {}, "", "", Scaling::AsCpuTime, true},
    {Metric::SplitVariance, {}, "", "", Scaling::ByOwnRule, true},
    {Metric::DurationNs, {}, "", "", Scaling::ByOwnRule},
    {Metric::LockSets, &format::Lock::Set},
    {Metric::LockTestsOk, &format::Lock::TestOk},
    {Metric::LockTestsFailed, &format::Lock::TestFailed},
    {Metric::HeldNs, {}, "", "", Scaling::AsWallTime},
    {Metric::BlamedNs, {}, "", "", Scaling::AsWallTime, true},
    {Metric::BytesToDevice, &format::Transfer::ToDevice},
    {Metric::BytesFromDevice, &format::Transfer::FromDevice},
    {Metric::HostLaunches, &format::Transfer::OnHost},
    {Metric::TimedLaunches, &format::Transfer::Timed},
    {Metric::TimedNs, &format::Transfer::TimedNs},
    {Metric::WaitedForDeviceNs, &format::Transfer::WaitedNs},
    {Metric::Allocations, {}, "allocations"},
    {Metric::AllocatedBytes, {}, "allocated_bytes"},
    {Metric::LiveBytes, &format::HeldBlocks::LiveBytes, "live_bytes", "",
     Scaling::Never, false, true},
    {Metric::LiveBlocks, &format::HeldBlocks::LiveBlocks, "", "",
     Scaling::Never, false, true},
    {Metric::PeakBytes, &format::HeldBlocks::PeakBytes, "peak_bytes", "",
     Scaling::Never, false, true},
    {Metric::MappedBytes, &format::Mapped::Bytes, "mapped_bytes", "",
     Scaling::Never, false, true},
    {Metric::MostMappedBytes, &format::Mapped::MostBytes, "", "",
     Scaling::Never, false, true},
    {Metric::SentBytes, &format::Moved::Sent, "bytes_sent", "",
     Scaling::AsCalls, false, true},
    {Metric::ReceivedBytes, &format::Moved::Received, "bytes_received", "",
     Scaling::AsCalls, false, true},
};
inline constexpr size_t MetricCount = std::size(MetricTable);
static_assert(
    [] {
      for (size_t I = 0; I < MetricCount; ++I)
        if (static_cast<size_t>(MetricTable[I].Id) != I)
          return false;
      return true;
    }(),
    "MetricTable must be in the order of Metric");

/// A bit for each Metric.
using MetricSet = std::bitset<MetricCount>;

constexpr const MetricInfo &infoOf(Metric Id) {
  return MetricTable[static_cast<size_t>(Id)];
}

constexpr bool isOfHeap(Metric Id) {
  return Id == Metric::Allocations || Id == Metric::AllocatedBytes ||
         infoOf(Id).Scale == Scaling::Never;
}

/// Returns the metric that gets the wall-clock time of a sample on a site of
/// this \p Kind, if the sample's \p Role is not Own and so counts that time a
/// second time.
constexpr Metric metricOfRepeat(format::SampleRole Role,
                                format::SiteKind Kind) {
  return Role == format::SampleRole::WhileHeld ? Metric::HeldNs
         : format::isLock(Kind)                ? Metric::BlamedNs
                                               : Metric::IdleBlameNs;
}

/// Whether the caller of a hidden path gets this metric of repeated samples.
constexpr bool passesToCaller(Metric OfRepeat) {
  return OfRepeat == Metric::IdleBlameNs;
}

/// Figures stop at their largest value rather than wrap.
inline void addTo(uint64_t &Sum, uint64_t More) {
  Sum = llvm::SaturatingAdd(Sum, More);
}

/// Rounds \p Value, and brings it into range.
inline uint64_t toWhole(double Value) {
  return Value < 0x1p64
             ? static_cast<uint64_t>(std::round(std::max(Value, 0.0)))
             : UINT64_MAX;
}

/// A value for each Metric.
class Metrics {
public:
  Metrics() = default;
  Metrics(Metrics &&) = default;
  Metrics &operator=(Metrics &&) = default;
  Metrics(const Metrics &Other)
      : Common(Other.Common),
        Rare(Other.Rare ? std::make_unique<RareValues>(*Other.Rare) : nullptr) {
  }
  Metrics &operator=(const Metrics &Other) { return *this = Metrics(Other); }

  uint64_t &operator[](Metric Id) {
    auto Index = static_cast<size_t>(Id);
    if (Index < CommonCount)
      return Common[Index];
    if (!Rare)
      Rare = std::make_unique<RareValues>();
    return (*Rare)[Index - CommonCount];
  }
  uint64_t operator[](Metric Id) const {
    auto Index = static_cast<size_t>(Id);
    return Index < CommonCount ? Common[Index]
           : Rare              ? (*Rare)[Index - CommonCount]
                               : 0;
  }

  /// Sets each value to \p Combine of it and the same value of \p Other.
  /// \p Combine must return 0 for two zeros.
  template <typename Function>
  void combine(const Metrics &Other, Function Combine) {
    for (size_t I = 0; I < CommonCount; ++I)
      Common[I] = Combine(Common[I], Other.Common[I]);
    for (size_t I = CommonCount; (Rare || Other.Rare) && I < MetricCount; ++I) {
      uint64_t &Value = (*this)[MetricTable[I].Id];
      Value = Combine(Value, Other[MetricTable[I].Id]);
    }
  }

  Metrics &operator+=(const Metrics &More) {
    combine(More, [](uint64_t Left, uint64_t Right) {
      return llvm::SaturatingAdd(Left, Right);
    });
    return *this;
  }

  /// Multiplies each sum, but not the number of samples that it rests on.
  void scale(double Factor);

  /// Returns Metric::Bytes, or less if less than an MPI call had posted has
  /// moved. MPI_Start posts nothing, and has all that it moved.
  uint64_t usedBytes() const;

  /// Returns only the figures that are never scaled.
  Metrics heapState() const;

  SampledTime cpu() const {
    return {(*this)[Metric::CpuNs], (*this)[Metric::CpuSamples],
            (*this)[Metric::DoubtfulNs], (*this)[Metric::SplitVariance]};
  }
  SampledTime offCpu() const {
    return {lessOrZero((*this)[Metric::WallNs], cpu().Ns),
            lessOrZero((*this)[Metric::WallSamples], cpu().Samples)};
  }
  /// Returns the time asleep or blocked.
  uint64_t blockedNs() const {
    return lessOrZero(offCpu().Ns, (*this)[Metric::ReadyNs]);
  }
  /// Returns the wall-clock time with its effective sample size: the number of
  /// equally weighted samples that would have the same error. So a long wait
  /// that was seen twice counts as uncertain beside any CPU time.
  SampledTime wall() const;

private:
  static constexpr auto CommonCount = static_cast<size_t>(Metric::DurationNs);
  using RareValues = std::array<uint64_t, MetricCount - CommonCount>;

  std::array<uint64_t, CommonCount> Common = {};
  std::unique_ptr<RareValues> Rare;
};

struct Figures {
  Metrics Self;
  /// Self, and all beneath it.
  Metrics Total;
  /// The figures are of a site with the trait Uncounted.
  bool IsUncounted = false;

  uint64_t calls() const { return Self[Metric::Calls]; }
  /// Returns the longest time for which a lock or a device kept the program
  /// waiting, and then a time that breaks ties.
  std::pair<uint64_t, uint64_t> delay() const {
    return {std::max({Total[Metric::WallNs], Self[Metric::BlamedNs],
                      Self[Metric::TimedNs]}),
            Self[Metric::HeldNs]};
  }
  Figures &operator+=(const Figures &More) {
    Self += More.Self;
    Total += More.Total;
    IsUncounted |= More.IsUncounted;
    return *this;
  }
};

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_METRICS_H
