//===- ThreadLife.h - A thread's first probe, and its end -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_THREADLIFE_H
#define CYGNET_HOST_THREADS_THREADLIFE_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// Whether only calls beneath context roots are collected.
extern Shared<bool> UsesRoots;

/// Gives the calling thread a Thread. Returns null at the memory limit. Only
/// with \p MayAllocate can this call the program's `calloc`.
Thread *attachThread(bool MayAllocate = true);

/// Returns null at the memory limit.
inline Thread *thisThread() {
  return CallingThread ? CallingThread : attachThread();
}

/// The calling thread's node in its own tree, or null where no call is
/// collected.
Node *currentNode();

/// Takes the last reading of a Running thread, and makes it Ended.
void endThread(Thread &Ending) REQUIRES(Ending.Lock);

/// Says that the calling thread runs on a stack that libc did not make.
void noteUnknownStack();

/// Makes the runtime ask the kernel which threads have ended, for use where the
/// destructors of pthread keys do not run.
void doWithoutThreadKeys();

/// How many threads of this process have got a Thread.
uint64_t threadsSeen();

/// Gives the calling thread a new Thread, once a forked child has a live
/// profile.
void restartThreadInChild();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_THREADLIFE_H
