//===- ThreadGroups.h - What becomes of ended threads ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first threads that end keep their Thread, and so their identity in the
// profile. After those, an ended thread's figures are added to a group of
// threads with like names, and a new thread takes over its tree. A million
// threads named `conn-1` to `conn-1000000` end up as one group, `conn-*`.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_THREADGROUPS_H
#define CYGNET_HOST_THREADS_THREADGROUPS_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

/// Returns a Thread whose thread is gone, in the phase Claimed, or null if
/// there is none to reuse. Its Count is 0 unless its figures could not be
/// moved. Signals must be blocked.
Thread *reuseEndedThread() EXCLUDES(FiguresLock);

/// Lets a forked child keep as many threads as its parent could.
void forgetKeptThreads();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_THREADGROUPS_H
