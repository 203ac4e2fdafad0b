//===- Pace.h - How often the observer looks for time off the CPU ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each wake-up costs about 25 microseconds, so the observer slows down while it
// learns nothing new:
//
//   The threads                        Interval
//   block in changing places           1 ms at first, then 5 ms
//   the same, but hardly use the CPU   1/256 of the run so far, up to 40 ms
//   keep running, or stay blocked      1/6 of the time since the last change,
//                                      up to 80 ms; or 1/24 of it, up to 250 ms
//
// A look at many threads costs more. The limit of 250 ms then rises to 2 s, and
// the interval is always long enough that looking takes about 1% of a core at
// most.
//
// For 5 s after each entry of a context root, the interval is at most 15 ms, if
// looking then takes under 2% of a core. A rare entry that blocks for 30 ms is
// then always seen.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_PACE_H
#define CYGNET_HOST_OBSERVER_PACE_H

#include "host/base/System.h"

namespace cygnet::runtime {

/// Returns the moving mean \p UsualNs after one more cost. One slow step, as
/// when an event is opened, moves it little.
inline uint64_t usualCostNs(uint64_t UsualNs, uint64_t CostNs) {
  return (7 * UsualNs + smaller(CostNs, 2 * UsualNs + 30 * Microsecond)) / 8;
}

/// What one look at all threads found.
struct LookResult {
  /// Some thread has blocked, woken up or moved since the look before.
  bool HasChanged = false;
  /// The CPU time that the threads have used since the look before.
  uint64_t ProgramCpuNs = 0;
  /// The CPU time of the look itself.
  uint64_t CostNs = 0;
  /// A context root has been entered since the look before.
  bool HasNewEntry = false;
  /// The part of ProgramCpuNs that needs no looks for CPU time.
  uint64_t PlacedCpuNs = 0;
  /// Some thread needs such looks; and one that does is running or ready.
  bool NeedsLooks = false, IsBusy = false;
};

class Pace {
public:
  uint64_t intervalNs() const { return IntervalNs; }
  /// The shortest interval at which looking takes about 1% of a core.
  uint64_t affordableNs() const { return smaller(100 * UsualCostNs, Second); }

  /// Chooses the next interval from what the latest look has \p Found.
  void adapt(const LookResult &Found) {
    AgeNs += IntervalNs;
    SteadyNs = Found.HasChanged ? 0 : SteadyNs + IntervalNs;
    UsualCostNs = usualCostNs(UsualCostNs, Found.CostNs);
    bool IsBusy = Found.ProgramCpuNs > IntervalNs / 20;
    uint64_t Shortest = larger(
        Millisecond, smaller(AgeNs / 256, (IsBusy ? 5 : 40) * Millisecond));
    uint64_t Longest =
        larger(250 * Millisecond, smaller(4000 * UsualCostNs, 2 * Second));
    uint64_t Relaxed = larger(smaller(SteadyNs / 6, 80 * Millisecond),
                              smaller(SteadyNs / 24, Longest));
    IntervalNs = larger(larger(Shortest, Relaxed), affordableNs());
    if (Found.HasNewEntry)
      WatchfulUntilNs = AgeNs + 5 * Second;
    if (AgeNs < WatchfulUntilNs)
      IntervalNs =
          smaller(IntervalNs, larger(15 * Millisecond, affordableNs() / 2));
  }

private:
  uint64_t IntervalNs = Millisecond;
  uint64_t AgeNs = 0;
  uint64_t SteadyNs = 0;
  uint64_t UsualCostNs = 0;
  uint64_t WatchfulUntilNs = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_PACE_H
