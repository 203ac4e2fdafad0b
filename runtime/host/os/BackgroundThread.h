//===- BackgroundThread.h - The runtime's one thread ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Linux keeps ids, capabilities, namespaces and seccomp filters for each
// thread, and refuses some changes to a process with several threads. So this
// thread ends before such a change, and starts again after it with the caller's
// new settings.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_BACKGROUNDTHREAD_H
#define CYGNET_HOST_OS_BACKGROUNDTHREAD_H

#include "host/base/System.h"

namespace cygnet::runtime {

/// \p Run must return once sleepInBackground returns false. It is called anew
/// after each pause, so it keeps its state in static variables. Call this again
/// in a forked child. Returns false if the thread cannot be made.
bool startBackgroundThread(void (*Run)());

/// Returns false if the background thread, which calls this, is to end.
bool sleepInBackground(uint64_t UntilMonotonicNs);

/// Ends the thread until resumeBackgroundThread has been called once for each
/// pause.
void pauseBackgroundThread();

/// The new thread inherits the caller's ids, namespaces and filters. Returns
/// false if it cannot be made.
bool resumeBackgroundThread();

/// Pauses the background thread and calls \p Work on a thread with an empty
/// descriptor table, so that it can open files even if the program has used up
/// its own descriptors.
void runWithFreeDescriptors(void (*Work)(void *), void *Argument);

void forgetBackgroundThreadInChild();

/// This is 0 unless the thread runs.
long backgroundTid();
bool isInBackground();
AddressRange backgroundStack();

/// The CPU time of the background thread, and of its earlier lives.
uint64_t backgroundCpuNs();

/// The CPU time of this process, less that of the background thread.
uint64_t programCpuNs();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_BACKGROUNDTHREAD_H
