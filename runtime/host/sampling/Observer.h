//===- Observer.h - Time off the CPU, seen from outside -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thread that is not running takes no signal. So a background thread looks at
// all threads now and then, and notes the path of each that is blocked or waits
// for a core. The kernel says how long that was in all, so looks can be few.
//
// A look from outside cannot measure CPU time: on a busy core, the observer
// gets its turn just when the others block. It notes a running thread only if
// no signal reaches that thread.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_OBSERVER_H
#define CYGNET_HOST_SAMPLING_OBSERVER_H

namespace cygnet::runtime {

/// Call this again in a forked child. False if the thread cannot be made.
/// The observer calls \p CheckProcess once a second, and tells it whether the
/// program has run since the last time.
bool startObserver(void (*CheckProcess)(bool HasRun));

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_OBSERVER_H
