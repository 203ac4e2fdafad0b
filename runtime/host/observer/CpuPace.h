//===- CpuPace.h - How often the observer looks for CPU time --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The interval is the longest of these:
//
//   By age    That of sampling/SampleInterval.h, for the whole process.
//   By use    So long that looks cost an eighth of the CPU time that they
//             place. Where that would be over 16 ms, there are no looks.
//   By cost   40 times what a look at all watched threads takes.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_CPUPACE_H
#define CYGNET_HOST_OBSERVER_CPUPACE_H

#include "host/observer/Pace.h"
#include "host/sampling/SampleInterval.h"

namespace cygnet::runtime {

class CpuPace {
public:
  /// Says that the watched threads have used \p CpuNs in the last \p WallNs.
  /// \p IsBusy says that one of them is running or ready just now.
  void noteCpuTime(uint64_t CpuNs, uint64_t WallNs, bool IsBusy) {
    constexpr double MemoryNs = 200 * Millisecond;
    double Kept = MemoryNs / (MemoryNs + WallNs);
    RecentCpuNs = Kept * RecentCpuNs + CpuNs;
    RecentBusyNs = Kept * RecentBusyNs + (IsBusy ? WallNs : 0);
    RecentWallNs = Kept * RecentWallNs + WallNs;
    AllCpuNs += CpuNs;
  }

  /// Says that no thread is watched, so that the past says nothing.
  void forgetCpuTime() { RecentCpuNs = 0; }

  /// Says that a look, without the wake-up before it, has taken \p CostNs.
  void noteCost(uint64_t CostNs) {
    UsualCostNs = usualCostNs(UsualCostNs, CostNs);
  }

  /// Returns 0 if looks are not worth their cost.
  uint64_t intervalNs() const {
    double ByUse = ShortestIntervalNs * RecentWallNs / larger(RecentCpuNs, 1.0);
    if (ByUse > LongestIntervalNs)
      return 0;
    return larger(sampleIntervalNs(AllCpuNs, RecentBusyNs / RecentWallNs),
                  larger(static_cast<uint64_t>(ByUse), 40 * UsualCostNs));
  }

private:
  /// A new process is taken to be busy.
  double RecentCpuNs = 100 * Microsecond, RecentBusyNs = RecentCpuNs,
         RecentWallNs = RecentCpuNs;
  uint64_t AllCpuNs = 0, UsualCostNs = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_CPUPACE_H
