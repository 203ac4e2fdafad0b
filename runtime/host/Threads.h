//===- Threads.h - The program's threads ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thread's tree outlives it, and goes to the next new thread, so memory
// follows the number of threads at a time.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_H
#define CYGNET_HOST_THREADS_H

#include "host/Rows.h"

namespace cygnet::runtime {

struct HeldLock {
  uint64_t Address;
  DetailedNode *TakenAt;
};

struct Thread {
  enum Phase : int {
    Running,
    /// The sampler is reading the thread's TLS, so the thread must not end.
    BeingSampled,
    /// It may still run destructors, and count calls in them.
    Ending,
    /// Left behind by fork, perhaps halfway through a change.
    Lost,
  };
  static constexpr unsigned MaxHeldLocks = 32;

  Tree Paths;
  Thread *Next;
  Phase State;
  long KernelId;
  layout::ThreadSlots *Slots;

  /// An OpenMP worker hears of a region's end only when the next one starts. It
  /// is idle once *RegionEpoch is no longer JoinedEpoch.
  const uint64_t *RegionEpoch;
  uint64_t JoinedEpoch;
  Node *Idle;
  /// Entries with no address are free.
  HeldLock Held[MaxHeldLocks];
  unsigned HeldCount;
  struct OpenMPThread *OpenMP;
};

extern __thread Thread *Self __attribute__((tls_model("initial-exec")));

Thread *attachThread();

/// Null at the memory limit.
inline Thread *thisThread() { return Self ? Self : attachThread(); }

inline layout::ThreadSlots &threadSlots() { return CYGNET_ENTRY(thread); }

/// The calling thread's node, or null where nothing is collected.
Node *currentNode();

/// Null stops collecting.
inline void setCurrentNode(Node *To) {
  publish(threadSlots().Current, To ? readShared(To->Row) : uncollectedRow());
}

extern bool UsesRoots;

Thread *firstThread();
uint64_t threadsSeen();
bool isAlive(const Thread &Any, long Process);
void forgetOtherThreads();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_H
