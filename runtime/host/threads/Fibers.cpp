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
static Shared<bool> HasFibers, HasKnownSwitches;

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
  if (HasHadThreads.load())
    letFibersMove();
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
  noteFiberOnThread();
  markPath(&Caller);
  markPath(&Callee);
}

static void noteKnownSwitch() {
  noteFiberOnThread();
  if (Node *Path = Context::current().node(); !Path || !mustAlwaysMiss(*Path))
    markPath(Path);
  if (!HasKnownSwitches.load())
    HasKnownSwitches.store(true);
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
  Place.makeCurrent();
}

void letFibersMove() {
  if (CanFibersMove.load() || !HasFibers.load() || CanFibersMove.exchange(true))
    return;
  forEachThread([](Thread &Owner) {
    Owner.Paths.forEachNode([](Node &Path) {
      if (Path.IsOnFiber.load())
        closeEdgesFrom(Path);
    });
  });
}

} // namespace cygnet::runtime
