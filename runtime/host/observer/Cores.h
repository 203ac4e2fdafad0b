//===- Cores.h - Keeping the observer off the program's cores -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A look from a thread's own core is no random sample: it stops the thread, and
// on a busy core the observer gets its turn just when the others block. So the
// observer moves away from a core on which it meets a thread, even if the
// process is pinned to that core.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_CORES_H
#define CYGNET_HOST_OBSERVER_CORES_H

namespace cygnet::runtime {

/// Moves the new thread \p Observer off the caller's core, where it could wait
/// for longer than a short process lives.
void startOnOtherCore(long Observer);

// Only the background thread calls the functions below.

/// Asks the kernel to wake the calling thread on time, and forgets what is
/// known of its cores.
void prepareToLook();

/// Returns whether \p Core, on which a thread wants to run, is the observer's
/// own. The look then says nothing of that thread.
bool noteThreadOn(long Core);

/// Call this after each look. If the look has met a thread on the observer's
/// core, this may move the observer.
void leaveSharedCore();

/// Returns false once the observer has failed to move to another core.
bool hasOtherCores();

/// Returns false while the program has threads on all the observer's cores. A
/// look then holds one of them up, and misses the wake-ups that it causes.
bool hasOwnCore();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_CORES_H
