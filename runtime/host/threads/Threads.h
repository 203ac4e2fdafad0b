//===- Threads.h - The program's threads ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each thread that runs a probe or is sampled gets a Thread, which holds its
// identity, its tree and its times. A Thread is never freed:
//
//   Running -> Ended -> Claimed -+-> Kept      It stays as it is for good.
//      ^                         |
//      +-------------------------+             Its figures have moved to a
//                                              Group, and a new thread has it.
//
// So memory follows the number of threads at a time, and not their total.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_THREADS_H
#define CYGNET_HOST_THREADS_THREADS_H

#include "host/os/Tasks.h"
#include "host/threads/ThreadStack.h"
#include "host/threads/ThreadTimes.h"
#include "host/tree/Context.h"
#include "host/tree/Unwinding.h"

namespace cygnet::runtime {

enum class PartId : uint8_t {
#define CYGNET_PART(Name) Name,
#include "host/Parts.def"
  Count
};

struct Thread {
  enum class Phase : uint8_t {
    /// A new thread is preparing it, and other threads leave it alone.
    Claimed,
    Running,
    /// Its time is final. It may still run destructors, and count their calls.
    Ended,
    /// Its thread is gone, and no other will have it.
    Kept,
    /// It has the figures of several ended threads with like names.
    Group,
  };

  Tree Paths;
  /// The thread's cell in the live profile.
  live::Thread *Figures;
  /// Only the thread itself changes these.
  Unwinding Unwind;
  ThreadStack Stack;
  bool HasRunFiber, IsOnKnownFiber, IsSwitchAnnounced;
  /// The place at which the thread last switched from its own stack to a fiber.
  Context OwnStacksPlace;
  /// All Threads are in one list, oldest first.
  Shared<Thread *> Next;
  /// A Thread leaves Running only while Lock is held.
  Shared<Phase> State;
  Shared<long> Tid;

  /// While this is held, a Running thread cannot end, so its Slots are valid.
  Mutex Lock;
  layout::ThreadSlots *Slots GUARDED_BY(Lock);
  /// The address of the thread's CallingThread.
  Thread **OwnVariable GUARDED_BY(Lock);
  ThreadTimes Times GUARDED_BY(Lock);
  ThreadName Name GUARDED_BY(Lock);
  /// The number of threads whose figures this Thread has.
  uint64_t Count GUARDED_BY(Lock);

  /// See PerThread in Part.h.
  Shared<void *> PartStates[static_cast<unsigned>(PartId::Count)];

  bool isRunning() const { return State.load() == Phase::Running; }
};

/// This is null until the calling thread's first probe or sample.
extern __thread Thread *CallingThread
    __attribute__((tls_model("initial-exec")));

inline const Tree *callersTree() {
  return CallingThread ? &CallingThread->Paths : nullptr;
}

/// Returns a Thread in the phase Claimed, or null at the memory limit.
Thread *createThread() EXCLUDES(StructureLock);

Thread *firstThread();

/// Calls \p Visit with each Thread, in any phase.
template <typename Visitor> void forEachThread(Visitor Visit) PASSES_LOCKS_ON {
  for (Thread *Listed = firstThread(); Listed; Listed = Listed->Next.load())
    Visit(*Listed);
}

/// Gives \p Emptied a new number in the file, so that readers take it for
/// another thread.
void renumber(Thread &Emptied);

/// Copies the identity and the times of \p Changed to the live profile.
void publish(Thread &Changed) REQUIRES(Changed.Lock);

/// Copies the clocks of a sample of \p Sampled to the live profile, without a
/// lock.
inline void publishClocks(Thread &Sampled, uint64_t WallNs, uint64_t CpuNs) {
  Sampled.Figures->SampledAtWallNs.store(WallNs);
  Sampled.Figures->SampledAtCpuNs.store(CpuNs);
}

/// Empties the list in a forked child.
void forgetThreadList() EXCLUDES(StructureLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_THREADS_H
