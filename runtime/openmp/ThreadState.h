//===- ThreadState.h - OpenMP's state for each thread ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is also where OpenMP plugs into the runtime, as a Part.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_OPENMP_THREADSTATE_H
#define CYGNET_OPENMP_THREADSTATE_H

#include "host/threads/Threads.h"

namespace cygnet::runtime {

struct Handoff;
struct SavedContext;

/// Only its own thread uses the members that are not Shared.
struct OpenMPThread {
  // These belong to Handoff.
  Handoff *FreeHandoffs;
  Shared<Handoff *> ReturnedHandoffs;
  /// The last path taken over from another thread, and this thread's copy.
  Node *LastForeignPath;
  Node *LastCopiedPath;

  // These belong to ContextStack.
  SavedContext *Innermost;
  SavedContext *FreeContexts;
  /// How many contexts could not be saved at the memory limit.
  uint64_t UnsavedContexts;

  /// A worker hears of a region's end only when the next one starts. It is idle
  /// once the value at RegionEpoch is no longer JoinedEpoch.
  Shared<const Shared<uint64_t> *> RegionEpoch;
  Shared<uint64_t> JoinedEpoch;
  Shared<Node *> IdlePath;

  /// For a worker: the thread that started the outermost region around the last
  /// one that it joined.
  Shared<OpenMPThread *> Leader;
  /// For a leader: the number of its workers, and the outermost region that it
  /// is in with them. Outside all such regions, they are idle.
  Shared<unsigned> Workers;
  Shared<const Handoff *> TeamRegion;

  /// \p NewLeader may be null.
  void follow(OpenMPThread *NewLeader);
};

/// Returns null if \p Owner has had no OpenMP event.
OpenMPThread *openMPStateOf(Thread &Owner);
/// Returns null if the calling thread has had no OpenMP event.
OpenMPThread *existingOpenMPThread();
/// Makes the calling thread's state if need be. Returns null at the memory
/// limit.
OpenMPThread *thisOpenMPThread();

} // namespace cygnet::runtime

#endif // CYGNET_OPENMP_THREADSTATE_H
