//===- Fibers.cpp - Exact counts on stacks that change threads ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/Fibers.h"

#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/os/Tasks.h"
#include "host/threads/Part.h"

#include <signal.h>

namespace cygnet::runtime {

Shared<bool> CanFibersMove;
static Shared<bool> HasFibers, HasUnseenFibers, HasKnownSwitches;

static bool mustAlwaysMiss(const Node &Caller) {
  return Caller.AlwaysMisses ||
         (CanFibersMove.load() && Caller.IsOnFiber.load());
}

void countWithoutEdge(Node &Caller, Node &Callee, uint64_t Calls) {
  bool MayUseRow = !mustAlwaysMiss(Caller);
  countMiss(Caller, Callee, Calls, MayUseRow);
  // Another thread may just have closed the edges.
  if (MayUseRow && mustAlwaysMiss(Caller))
    closeEdgesFrom(Caller);
}

/// Each caller returns only once all edges are closed.
static void letFibersMove() {
  static Shared<bool> AreEdgesClosed;
  if (AreEdgesClosed.load())
    return;
  CanFibersMove.exchange(true);
  forEachThread([](Thread &Owner) {
    Owner.Paths.forEachNode([](Node &Path) {
      if (Path.IsOnFiber.load())
        closeEdgesFrom(Path);
    });
  });
  AreEdgesClosed.store(true);
}

void noteSecondThread() {
  if (HasUnseenFibers.load())
    letFibersMove();
}

void arriveAt(Context Place) {
  const Node *Path = Place.node();
  if (HasFibers.load() && HasHadThreads.load() && Path &&
      Path->IsOnFiber.load() &&
      (!CallingThread || Path->Owner != &CallingThread->Paths))
    letFibersMove();
  Place.makeCurrent();
}

static void noteFiberOnThread() {
  Thread *Caller = CallingThread;
  if (!Caller || Caller->HasRunFiber)
    return;
  Caller->HasRunFiber = true;
  Part::forEach([&](Part &Listener) { Listener.threadUsesFibers(*Caller); });
}

static void markPath(Node *Path) {
  if (!HasFibers.load())
    HasFibers.store(true);
  for (; Path && !Path->IsOnFiber.exchange(true); Path = Path->Parent)
    if (CanFibersMove.load())
      closeEdgesFrom(*Path);
}

/// A child of `clone` may share the thread's variables, on a stack of its own.
static bool isInHandlerOrChild() {
  stack_t SignalStack{};
  return kernel(SYS_sigaltstack, nullptr, &SignalStack) != 0 ||
         (SignalStack.ss_flags & SS_ONSTACK) ||
         kernel(SYS_gettid) != CallingThread->Tid.load();
}

void noteCallOffThreadsStack(Node &Caller, Node &Callee) {
  if (Callee.IsOnFiber.load() || isInHandlerOrChild())
    return;
  if (!HasKnownSwitches.load())
    addCaveat(CaveatCode::UnseenFiberSwitch);
  if (!CallingThread->IsOnKnownFiber)
    HasUnseenFibers.store(true);
  if (HasHadThreads.load())
    noteSecondThread();
  noteFiberOnThread();
  markPath(&Caller);
  markPath(&Callee);
}

static void noteKnownSwitch() {
  noteFiberOnThread();
  if (Node *Path = Context::current().node(); !Path || !Path->IsOnFiber.load())
    markPath(Path);
  if (!HasKnownSwitches.load())
    HasKnownSwitches.store(true);
  if (CallingThread)
    CallingThread->IsOnKnownFiber = true;
}

void announceSwitch() {
  noteKnownSwitch();
  if (CallingThread)
    CallingThread->IsSwitchAnnounced = true;
}

// A fiber may come back on another thread, so its caller must not keep the
// address of any thread-local variable.
__attribute__((noinline)) Context leaveStack() {
  noteKnownSwitch();
  Context Place = Context::current();
  Thread *Caller = CallingThread;
  if (!Caller)
    return Place;
  if (Caller->Stack.contains(reinterpret_cast<uintptr_t>(&Place)))
    Caller->OwnStacksPlace = Place;
  else if (!Caller->IsSwitchAnnounced)
    (Caller->OwnStacksPlace ? Caller->OwnStacksPlace : Context::initial())
        .makeCurrent();
  Caller->IsSwitchAnnounced = false;
  return Place;
}

__attribute__((noinline)) void returnToStack(Context Place) {
  if (Thread *Caller = CallingThread)
    Caller->IsOnKnownFiber =
        !Caller->Stack.contains(reinterpret_cast<uintptr_t>(&Place));
  arriveAt(Place);
}

} // namespace cygnet::runtime
