//===- LockHolders.h - Who holds each lock, and who waits for it ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A lock is a child of each path that takes it, and no clock is read for it. If
// `update` holds a mutex for which `lookup` waits, then:
//
//   A sample of      counts for               as
//   update's thread  update > [mutex]         time held
//   lookup's thread  lookup > [mutex]         its own time, which is the wait
//   lookup's thread  update > [mutex]         waiting that is blamed on it
//
// This serves the locks of OpenMP, pthreads and C++ alike. Each thread has a
// layout::LockStack, which probes also change by themselves.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOCKS_LOCKHOLDERS_H
#define CYGNET_HOST_LOCKS_LOCKHOLDERS_H

#include "host/tree/Context.h"

namespace cygnet::runtime {

/// Says that the calling thread now waits for \p Lock or, if that is null, for
/// none.
void awaitLock(const void *Lock);

/// Says that the calling thread has taken \p Lock on the path \p TakenAt.
void holdLock(const void *Lock, Context TakenAt);

/// Says that the calling thread releases \p Lock. Returns where it had taken
/// the lock, or no place if that is not known.
Context releaseLock(const void *Lock);

/// Says that the calling thread releases a lock that another thread has taken.
void releaseForeignLock(const void *Lock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOCKS_LOCKHOLDERS_H
