//===- TimePlacement.h - From samples to time -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Samples say where a thread spent its time, and the kernel's clocks say how
// much there was. Each thread's time falls into four parts, and each part is
// shared out among the samples of its format::SampleKind:
//
//   part of the thread's time          samples   on solve   on flush
//   user time under the event  900 ms  Event     600        300
//   the rest of the CPU time   100 ms  Tick      0          25
//   waiting for a core           0     Ready
//   the rest: blocked          500 ms  Blocked   0          40
//
// Here solve gets 600 ms of CPU time, and flush 400 ms and 500 ms off the CPU.
// A part that has no samples goes to those of the nearest kind, so the time of
// a thread is always accounted for.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_ESTIMATE_TIMEPLACEMENT_H
#define CYGNET_COMMAND_ESTIMATE_TIMEPLACEMENT_H

#include "read/Records.h"
#include <map>

namespace cygnet {

/// Returns the kernel's times for \p Thread, adjusted so that neither its CPU
/// time nor its ready time exceeds what the wall-clock time allows.
Metrics timesOf(const format::Thread &Thread);

/// How the CPU time of the threads was placed on paths.
struct CpuAccount {
  uint64_t ByEventNs = 0;
  /// The time of threads that were sampled only by the CPU timer, at ticks.
  uint64_t ByTimerNs = 0;
  /// This is the part of ByTimerNs whose threads competed for their cores.
  uint64_t ByContendedTimerNs = 0;
  /// The time of threads that no signal reached, which was placed by looks.
  uint64_t FromOutsideNs = 0;
  /// The system time that no tick placed, which was shared out as user time is.
  uint64_t SpreadSystemNs = 0;
  /// The time of threads that had no sample at all.
  uint64_t UnsampledNs = 0;

  static constexpr uint64_t CpuAccount::*Parts[] = {
      &CpuAccount::ByEventNs,          &CpuAccount::ByTimerNs,
      &CpuAccount::ByContendedTimerNs, &CpuAccount::FromOutsideNs,
      &CpuAccount::SpreadSystemNs,     &CpuAccount::UnsampledNs};

  CpuAccount &operator+=(const CpuAccount &More) {
    for (auto Part : Parts)
      addTo(this->*Part, More.*Part);
    return *this;
  }
};

class TimePlacement {
public:
  /// \p IsThreadShown is indexed by a thread's position, from 1.
  TimePlacement(const Records &File, const std::vector<bool> &IsThreadShown);

  /// Returns the time that the file's Samples record at \p Index stands for.
  Metrics timeOfRecord(size_t Index) const;
  /// Returns the time that \p Count samples of this total \p Weight stand for.
  /// \p Thread is a position, from 1.
  Metrics timeOf(uint64_t Thread, format::SampleKind Kind, uint64_t Count,
                 double Weight) const;
  /// Returns the time that a piece of the timeline stands for.
  Metrics timeOf(const format::Moment &Moment) const;
  /// Returns the part of a thread's time that no sample places.
  Metrics unsampledTime(uint64_t Thread) const;
  /// Returns how \p CpuNs of the thread's time was placed.
  CpuAccount account(uint64_t Thread, uint64_t CpuNs) const;

private:
  /// A short-lived thread may get no sample, so short-lived threads with like
  /// names pool their samples. Every other thread is a group by itself.
  struct SampleGroup {
    Metrics Times;
    uint64_t EventNs = 0;
    std::array<double, format::SampleKindCount> Weights = {}, Counts = {};
    /// The nanoseconds that each unit of weight stands for.
    std::array<double, format::SampleKindCount> CpuRates = {}, OffCpuRates = {},
                                                ReadyRates = {};
    CpuAccount Account;
    bool IsCpuPlaced = false, IsOffCpuPlaced = false;

    /// Returns the CPU time that the samples of the task-clock event stand for.
    double userNs() const;
    void placeCpuTime(double TickNs);
    void placeTimeOffCpu();
  };

  const SampleGroup &groupOf(uint64_t Thread) const {
    return Groups[GroupOfThread[Thread - 1]];
  }

  /// Returns the weight of a piece of the timeline after corrections.
  double weightOf(const format::Moment &Moment) const;
  void creditMissedTicks();
  void discountOwnPreemptions();
  /// Notes that the file's Samples record at \p Index has this \p Weight.
  void correctWeight(size_t Index, double Weight);

  const Records &File;
  /// The weight of each Samples record, after corrections.
  std::vector<double> RecordWeights;
  /// The corrected and the original weights, by thread, path and kind of
  /// sample.
  std::map<std::array<uint64_t, 3>, std::pair<double, double>> Corrections;
  std::vector<SampleGroup> Groups;
  std::vector<size_t> GroupOfThread;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_ESTIMATE_TIMEPLACEMENT_H
