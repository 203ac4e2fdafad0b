//===- Fibers.h - Exact counts on stacks that change threads --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A running function holds rows of its thread's tree. If its fiber goes on in
// another thread, two threads could add to one edge at once, and lose calls. So
// once a fiber has moved, the row of a node that has run on a fiber has no
// edges. Each call from it misses, and the slow path counts it in the tree of
// the thread that makes it.
//
// A switch may be a few lines of assembly that nothing announces. So a fiber is
// recognised by its stack, which is not the thread's. Such a fiber is taken to
// move as soon as the process has a second thread.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_FIBERS_H
#define CYGNET_HOST_THREADS_FIBERS_H

#include "host/threads/Threads.h"
#include "host/tree/Context.h"

namespace cygnet::runtime {

/// Whether a fiber may have gone on in another thread.
extern Shared<bool> CanFibersMove;

/// Counts calls that found no edge, and may add one.
void countWithoutEdge(Node &Caller, Node &Callee, uint64_t Calls = 1);

void noteCallOffThreadsStack(Node &Caller, Node &Callee);

/// Call this on each miss.
inline void noticeFiber(Node &Caller, Node &Callee) {
  auto Frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (!(CanFibersMove.load() && Callee.IsOnFiber.load()) && CallingThread &&
      !CallingThread->Stack.contains(Frame))
    noteCallOffThreadsStack(Caller, Callee);
}

/// Compiled code calls this before a switch, and restores the thread's place
/// afterwards.
void announceSwitch();

/// An interceptor calls these around a switch. If the switch is not announced,
/// a new fiber starts at the place where the thread last left its own stack,
/// and not beneath whichever fiber a scheduler ran before it.
Context leaveStack();
void returnToStack(Context Place);

/// Call this when the process has a second thread, or is about to.
void noteSecondThread();

/// Makes \p Place current after a jump or a switch, which may have moved a
/// fiber.
void arriveAt(Context Place);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_FIBERS_H
