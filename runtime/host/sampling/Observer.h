//===- Observer.h - Time off the CPU, seen from outside -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thread that is not running takes no signal. So the background thread, as
// the *observer*, looks at all threads now and then, and notes the path of each
// that is blocked or waits for a core. The kernel says how long that was in
// all, so looks can be few.
//
// A look from outside cannot measure CPU time: on a busy core, the observer
// gets its turn just when the others block. It notes a running thread only if
// no signal reaches that thread.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_OBSERVER_H
#define CYGNET_HOST_SAMPLING_OBSERVER_H

#include <stdint.h>

namespace cygnet::runtime {

/// Starts the schedule of looks.
void scheduleLooks();

// Only the background thread calls the functions below.

/// Asks the kernel to wake the calling thread on time.
void prepareToLook();

/// When the next look is due, by the monotonic clock.
uint64_t nextLookNs();

/// Makes the look that is due, and schedules the next. Returns whether the
/// program has run since the last one.
bool lookAtThreads();

/// Says that no look was possible since \p FromNs. The next one does not stand
/// for that time, which would all go to one path.
void skipLooksSince(uint64_t FromNs);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_OBSERVER_H
