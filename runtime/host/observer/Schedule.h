//===- Schedule.h - Random moments for looks ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Time is cut into intervals, and each has one look at a random moment. That
// keeps the looks out of step with the program. All times are by the monotonic
// clock.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_SCHEDULE_H
#define CYGNET_HOST_OBSERVER_SCHEDULE_H

#include "host/base/Random.h"
#include "host/base/System.h"

namespace cygnet::runtime {

class Schedule {
public:
  constexpr explicit Schedule(uint64_t Seed = 0) : Moments(Seed) {}

  /// Begins the next interval, and picks its moment.
  void plan(uint64_t IntervalNs) {
    StartNs = larger(EndNs, monotonicNs());
    EndNs = StartNs + IntervalNs;
    DueNs = StartNs + Moments.below(IntervalNs);
  }

  /// Picks another moment for the same interval, within \p WithinNs from now.
  void retry(uint64_t WithinNs) {
    DueNs = monotonicNs() + Moments.below(smaller(lengthNs(), WithinNs));
  }

  void stop() { DueNs = UINT64_MAX; }
  bool isStopped() const { return DueNs == UINT64_MAX; }

  /// An observer that wakes late may have waited for a thread to block, and
  /// would favour that place.
  bool isLate() const { return monotonicNs() >= DueNs + 300 * Microsecond; }

  uint64_t dueNs() const { return DueNs; }
  uint64_t endNs() const { return EndNs; }
  uint64_t lengthNs() const { return EndNs - StartNs; }

private:
  Random Moments;
  uint64_t StartNs = 0, EndNs = 0, DueNs = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_SCHEDULE_H
