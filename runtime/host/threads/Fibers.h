//===- Fibers.h - Exact counts on stacks that change threads --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A running function holds rows of its thread's tree. If its fiber goes on in
// another thread, two threads could add to one edge at once, and lose calls. So
// once there are several threads, a node that has run on a fiber has no edges.
// Each call from it misses, and the slow path counts it in the tree of the
// thread that makes it.
//
// A switch may be a few lines of assembly that nothing announces. So a fiber is
// recognised by its stack, which is not the thread's.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_THREADS_FIBERS_H
#define CYGNET_HOST_THREADS_FIBERS_H

#include "host/threads/Threads.h"
#include "host/tree/Context.h"

namespace cygnet::runtime {

/// Whether the process has both fibers and several threads.
extern Shared<bool> CanFibersMove;

/// Whether calls from \p Caller must not get edges.
inline bool mustAlwaysMiss(const Node &Caller) {
  return CanFibersMove.load() && Caller.IsOnFiber.load();
}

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
void letFibersMove();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_THREADS_FIBERS_H
