//===- EventPeriod.h - How often the task-clock event fires ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each period is drawn at random around sampleIntervalNs, and holds for one
// stretch of CPU time. A loop could fall into step with a fixed period, since
// each sample delays the loop a little. A sample weighs its period, so
// stretches count alike.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_EVENTPERIOD_H
#define CYGNET_HOST_SAMPLING_EVENTPERIOD_H

#include "host/base/Random.h"
#include "host/sampling/SampleInterval.h"
#include "host/threads/ThreadTimes.h"

namespace cygnet::runtime {

class EventPeriod {
public:
  static constexpr uint64_t ShortestNs = Millisecond;

  /// Whether a thread with this much CPU time has finished its stretch.
  bool isOver(uint64_t CpuNs) const { return CpuNs >= EndCpuNs; }

  /// Begins a stretch, and returns its period. \p Now has the thread's clocks.
  /// If the user has given a period, \p GivenNs is that, and otherwise 0.
  uint64_t draw(const TimeTotals &Now, Random &Jitter, uint64_t GivenNs = 0) {
    double CpuNs = larger<uint64_t>(lessOrZero(Now.CpuNs, Start.CpuNs), 1);
    uint64_t BlockedNs =
        lessOrZero(lessOrZero(Now.WallNs, Start.WallNs),
                   CpuNs + lessOrZero(Now.ReadyNs, Start.ReadyNs));
    uint64_t PeriodNs =
        GivenNs    ? GivenNs
        : EndCpuNs ? sampleIntervalNs(Now.CpuNs, CpuNs / (CpuNs + BlockedNs))
                   : ShortestNs;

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
