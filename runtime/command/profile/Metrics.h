//===- Metrics.h - The figures that a path has ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Every figure of a path or function is a Metric. Adding up, merging, the
// spread over ranks and the JSON export work on all of them alike, so a new one
// needs an enumerator, a row in MetricTable, and code that fills it in.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_METRICS_H
#define CYGNET_COMMAND_PROFILE_METRICS_H

#include "cygnet/Saturating.h"
#include "text/Formatting.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <array>
#include <cmath>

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
  /// The time that OpenMP's workers were idle while this serial code ran.
  IdleBlameNs,
  /// For a root or a target directive: the wall-clock time in and beneath it of
  /// the threads that entered it, without those that only helped.
  DurationNs,
};

struct MetricInfo {
  Metric Id;
  /// Its keys in the JSON export. A figure with no key is left out.
  llvm::StringRef SelfKey, TotalKey;
  /// A profile of format 1 does not have it.
  bool NeedsCpuTime;
};

inline constexpr MetricInfo MetricTable[] = {
    {Metric::Calls, "calls", "", false},
    {Metric::WallNs, "self_ns", "total_ns", false},
    {Metric::WallSamples, "self_samples", "total_samples", false},
    {Metric::CpuNs, "self_cpu_ns", "total_cpu_ns", true},
    {Metric::CpuSamples, "self_cpu_samples", "total_cpu_samples", true},
    {Metric::ReadyNs, "self_ready_ns", "total_ready_ns", true},
    {Metric::Bytes, "bytes", "", false},
    {Metric::IdleBlameNs, "idle_blame_ns", "", true},
    {Metric::DurationNs, "", "", false},
};
static_assert(std::size(MetricTable) ==
              static_cast<size_t>(Metric::DurationNs) + 1);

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
  uint64_t &operator[](Metric Id) { return Values[static_cast<size_t>(Id)]; }
  uint64_t operator[](Metric Id) const {
    return Values[static_cast<size_t>(Id)];
  }

  /// Sets each value to what \p Combine makes of it and that of \p Other.
  template <typename Function>
  void combine(const Metrics &Other, Function Combine) {
    for (size_t I = 0; I < Values.size(); ++I)
      Values[I] = Combine(Values[I], Other.Values[I]);
  }
  Metrics &operator+=(const Metrics &More) {
    combine(More, [](uint64_t Left, uint64_t Right) {
      return llvm::SaturatingAdd(Left, Right);
    });
    return *this;
  }

  SampledTime cpu() const {
    return {(*this)[Metric::CpuNs], (*this)[Metric::CpuSamples]};
  }
  SampledTime offCpu() const {
    return {lessOrZero((*this)[Metric::WallNs], cpu().Ns),
            lessOrZero((*this)[Metric::WallSamples], cpu().Samples)};
  }
  /// Its samples are as many of equal weight as would give the same error. So a
  /// long wait that was seen twice counts as uncertain beside any CPU time.
  SampledTime wall() const;

private:
  std::array<uint64_t, std::size(MetricTable)> Values = {};
};

struct Figures {
  Metrics Self;
  /// Self, and all beneath it.
  Metrics Total;

  uint64_t calls() const { return Self[Metric::Calls]; }
  Figures &operator+=(const Figures &More) {
    Self += More.Self;
    Total += More.Total;
    return *this;
  }
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_METRICS_H
