//===- EventPeriod.h - How often the task-clock event fires ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A sample costs up to 30 microseconds in a virtual machine. The period is
// chosen so that samples slow a thread down by about 1% at most:
//
//   The thread                              CPU time between samples
//   has only just started                   1 ms
//   is blocked for 2/3 of its time or more  1 ms
//   is blocked for half of its time         1.5 ms
//   never blocks                            3 ms
//
// A delay of one MPI rank holds up all that wait for it, so their costs add up.
// Once a rank has run for 1.5 s its periods grow with its CPU time, up to four
// times the values above. Its shares of time still get more precise as the run
// goes on.
//
// Each period is drawn at random around this target, and holds for one stretch
// of CPU time. A loop could fall into step with a fixed period, since each
// sample delays the loop a little. A sample weighs its period, so stretches
// count alike.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_EVENTPERIOD_H
#define CYGNET_HOST_SAMPLING_EVENTPERIOD_H

#include "host/base/Random.h"
#include "host/base/System.h"
#include "host/threads/ThreadTimes.h"

namespace cygnet::runtime {

class EventPeriod {
public:
  static constexpr uint64_t ShortestNs = Millisecond;
  static constexpr uint64_t LongestNs = 3 * Millisecond;

  /// Whether a thread with this much CPU time has finished its stretch.
  bool isOver(uint64_t CpuNs) const { return CpuNs >= EndCpuNs; }

  /// Begins a stretch, and returns its period. \p Now has the thread's clocks.
  /// If the user has given a period, \p GivenNs is that, and otherwise 0.
  uint64_t draw(const TimeTotals &Now, Random &Jitter, bool IsRank = false,
                uint64_t GivenNs = 0) {
    uint64_t PeriodNs = ShortestNs;
    if (EndCpuNs) {
      uint64_t CpuNs = larger<uint64_t>(lessOrZero(Now.CpuNs, Start.CpuNs), 1);
      uint64_t BlockedNs =
          lessOrZero(lessOrZero(Now.WallNs, Start.WallNs),
                     CpuNs + lessOrZero(Now.ReadyNs, Start.ReadyNs));
      PeriodNs = larger<uint64_t>(
          ShortestNs, LongestNs / (1 + static_cast<double>(BlockedNs) / CpuNs));
    }
    constexpr uint64_t GrowthStartNs = 1500 * Millisecond;
    if (IsRank && Now.CpuNs > GrowthStartNs)
      PeriodNs =
          PeriodNs * smaller(Now.CpuNs, 4 * GrowthStartNs) / GrowthStartNs;
    PeriodNs = GivenNs ? GivenNs : PeriodNs;

    // A change of period loses part of a period and takes some system calls, so
    // changes grow rarer as the run goes on.
    constexpr uint64_t LeastSamples = 80;
    Start = Now;
    EndCpuNs = Now.CpuNs + larger(LeastSamples * PeriodNs, Now.CpuNs / 64);
    return PeriodNs * 4 / 5 + Jitter.below(PeriodNs * 2 / 5);
  }

private:
  TimeTotals Start = {};
  uint64_t EndCpuNs = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_EVENTPERIOD_H
