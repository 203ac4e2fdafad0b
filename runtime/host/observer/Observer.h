//===- Observer.h - Threads, seen from outside ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only samples at random moments may decide between paths. The background
// thread, as the *observer*, takes such samples by looking where the
// other threads are. A look needs no permission and sends no signal. There are
// two schedules:
//
//   For time off the CPU   All threads, at the rate of Pace. The kernel says
//                          how long they were blocked, so looks can be few.
//   For CPU time           The *watched* threads, at the rate of CpuPace. Those
//                          are the ones that have run lately, and whose time
//                          the task-clock event cannot place.
//
// A thread counts as running only if its CPU clock advances during the look,
// which shows that it has another core than the observer.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_OBSERVER_H
#define CYGNET_HOST_OBSERVER_OBSERVER_H

#include <stdint.h>

namespace cygnet::runtime {

/// Starts the schedules of looks.
void scheduleLooks();

/// The usual CPU time that it takes the observer to sleep and wake up again.
uint64_t wakeUpNs();

// Only the background thread calls the functions below.

/// When the next look is due, by the monotonic clock.
uint64_t nextLookNs();

/// Makes the look that is due, and schedules the next. Returns true if it finds
/// that the program has run since the last one.
bool lookAtThreads();

/// Says that no look was possible since \p FromNs. The next one does not stand
/// for that time, which would all go to one path.
void skipLooksSince(uint64_t FromNs);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_OBSERVER_H
