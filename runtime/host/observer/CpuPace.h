//===- CpuPace.h - How often the observer looks for CPU time --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A look costs about 25 microseconds. The interval is the longest of these:
//
//   By age    0.2 ms at first, so that a process of a millisecond is seen; 1 ms
//             after 8 ms of CPU time; then 1/4096 of that time, up to 4 ms. An
//             MPI rank's grows four times as fast and as far, since its delays
//             hold up the other ranks.
//   By use    So long that looks cost an eighth of the CPU time that they
//   place.
//             Where that would be over 16 ms, there are no looks.
//   By cost   40 times what a look at all watched threads takes.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_CPUPACE_H
#define CYGNET_HOST_OBSERVER_CPUPACE_H

#include "host/base/System.h"

namespace cygnet::runtime {

class CpuPace {
public:
  /// Says that the watched threads have used \p CpuNs in the last \p WallNs.
  void noteCpuTime(uint64_t CpuNs, uint64_t WallNs) {
    constexpr double MemoryNs = 200 * Millisecond;
    double Kept = MemoryNs / (MemoryNs + WallNs);
    RecentCpuNs = Kept * RecentCpuNs + CpuNs;
    RecentWallNs = Kept * RecentWallNs + WallNs;
    AllCpuNs += CpuNs;
  }

  /// Says that a look, without the wake-up before it, has taken \p CostNs.
  void noteCost(uint64_t CostNs) {
    UsualCostNs = (7 * UsualCostNs +
                   smaller(CostNs, 2 * UsualCostNs + 10 * Microsecond)) /
                  8;
  }

  /// Returns 0 if looks are not worth their cost.
  uint64_t intervalNs(bool IsRank = false) const {
    constexpr uint64_t ShortestNs = 200 * Microsecond,
                       LongestNs = 16 * Millisecond;
    double ByUse = ShortestNs * RecentWallNs / larger(RecentCpuNs, 1.0);
    if (ByUse > LongestNs)
      return 0;
    uint64_t ByAge =
        larger(smaller(AllCpuNs / 8, Millisecond),
               smaller(AllCpuNs / 4096, 4 * Millisecond) * (IsRank ? 4 : 1));
    return larger(larger(ShortestNs, ByAge),
                  larger(static_cast<uint64_t>(ByUse), 40 * UsualCostNs));
  }

private:
  /// A new process is taken to be busy.
  double RecentCpuNs = 100 * Microsecond, RecentWallNs = RecentCpuNs;
  uint64_t AllCpuNs = 0, UsualCostNs = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_CPUPACE_H
