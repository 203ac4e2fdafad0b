//===- TimePlacement.h - From samples to time -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Samples say where a thread spent its time, and the kernel's clocks say how
// much there was. Each part of a thread's time is shared out among the samples
// of its format::SampleKind:
//
//   part of the thread's time           samples   on solve   on flush
//   CPU time under the event    100 ms  Event     100        0
//   the rest of the CPU time    900 ms  Running   500        400
//   waiting for a core            0     Ready
//   the rest: blocked           500 ms  Blocked   0          40
//
// Here solve gets 600 ms of CPU time, and flush 400 ms and 500 ms off the CPU.
// A part that has no samples goes to those of the nearest kind, so the time of
// a thread is always accounted for.
//
// Only Event and Running samples fall at random moments. The CPU time that
// other samples place is *doubtful*, and widens the error of every share.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_ESTIMATE_TIMEPLACEMENT_H
#define CYGNET_COMMAND_ESTIMATE_TIMEPLACEMENT_H

#include "read/Records.h"

namespace cygnet {

/// Returns the kernel's times for \p Thread, adjusted so that neither its CPU
/// time nor its ready time exceeds what the wall-clock time allows.
Metrics timesOf(const format::Thread &Thread);

/// Returns the part of a thread's ticks that may keep step with its work, from
/// 0 to 1. That takes sleeps or a contended core.
double tickDoubtOf(const Metrics &ThreadsTimes);

/// The CPU time that each format::SampleKind has placed.
using CpuAccount = std::array<uint64_t, format::SampleKindCount>;

class TimePlacement {
public:
  /// \p IsThreadShown is indexed by a thread's position, from 1.
  TimePlacement(const Records &File, const std::vector<bool> &IsThreadShown);

  /// Returns the time that a format::Samples or a format::Moment stands for.
  template <typename Record> Metrics timeOf(const Record &Samples) const {
    return timeOf(groupOf(Samples.Thread), Samples.SampleKind, Samples.Count,
                  Samples.Weight);
  }

  /// Returns the part of a thread's time that no sample places.
  Metrics unsampledTime(uint64_t Thread) const;

private:
  using ByKind = std::array<double, format::SampleKindCount>;

  /// A short-lived thread may get no sample, so short-lived threads with like
  /// names pool their samples. Every other thread is a group by itself.
  struct SampleGroup {
    Metrics Times;
    uint64_t EventNs = 0;
    ByKind Weights = {}, Counts = {};
    /// The nanoseconds that the samples of each kind have been given.
    ByKind CpuNs = {}, DoubtfulNs = {}, OffCpuNs = {}, ReadyNs = {};

    bool isCpuPlaced() const;
    bool hasLooksOffCpu() const;
    void placeCpuTime(double TickNs);
    void placeTimeOffCpu();
  };

  const SampleGroup &groupOf(uint64_t Thread) const {
    return Groups[GroupOfThread[Thread - 1]];
  }

  static Metrics timeOf(const SampleGroup &Sampled, uint64_t Kind,
                        uint64_t Count, double Weight);

  const Records &File;
  std::vector<SampleGroup> Groups;
  std::vector<size_t> GroupOfThread;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_ESTIMATE_TIMEPLACEMENT_H
