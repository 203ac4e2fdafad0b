//===- ThreadLife.cpp - A thread's first probe, and its end ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/ThreadLife.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/tree/Extension.h"
#include "host/tree/Recording.h"
#include "host/tree/ThreadGroups.h"
#include <assert.h>
#include <pthread.h>

namespace cygnet::runtime {

Shared<bool> UsesRoots;

static Shared<uint64_t> ThreadsSeen;
static pthread_key_t ThreadEndKey GUARDED_BY(StructureLock);
static bool HasThreadEndKey GUARDED_BY(StructureLock);

uint64_t threadsSeen() { return ThreadsSeen.load(); }

void endThread(Thread &Ending) {
  if (!Ending.isRunning())
    return;
  updateThread(Ending, /*AlwaysReadsName=*/true);
  Extension::forEach([&](Extension &Attached) REQUIRES(Ending.Lock) {
    Attached.threadEnding(Ending);
  });
  Ending.State.store(Thread::Phase::Ended);
}

/// Makes libc end \p Started when it runs the calling thread's destructors.
static void askForNoticeOfEnd(Thread &Started) {
  pthread_key_t Key;
  {
    ScopedLock Changing(StructureLock);
    if (!HasThreadEndKey)
      HasThreadEndKey = !pthread_key_create(&ThreadEndKey, [](void *Value) {
        auto &Ending = *static_cast<Thread *>(Value);
        ScopedLock Ended(Ending.Lock);
        endThread(Ending);
      });
    if (!HasThreadEndKey)
      return;
    Key = ThreadEndKey;
  }
  // This may call the program's calloc, whose probe now finds the thread.
  int SavedErrno = errno;
  pthread_setspecific(Key, &Started);
  errno = SavedErrno;
}

static void identifyAsCaller(Thread &Claimed) {
  ScopedLock Changing(Claimed.Lock);
  long Tid = kernel(SYS_gettid);
  Claimed.Tid.store(Tid);
  Claimed.Slots = &threadSlots();
  if (!Claimed.Count++)
    Claimed.Number = nextThreadNumber();
  readThreadName(Tid, Claimed.Name);
  Claimed.Times.start(Tid);
  Claimed.State.store(Thread::Phase::Running);
  ThreadsSeen.add(1);
}

Thread *attachThread() {
  static __thread bool WasRefused __attribute__((tls_model("initial-exec")));
  if (WasRefused)
    return nullptr;
  {
    SignalBlock Blocked;
    // A signal handler's probe may have come first.
    if (CallingThread)
      return CallingThread;
    Thread *Claimed = reuseEndedThread();
    if (!Claimed && !(Claimed = createThread())) {
      WasRefused = true;
      addCaveat(CaveatCode::ThreadsLost);
      return nullptr;
    }
    identifyAsCaller(*Claimed);
    CallingThread = Claimed;
    Extension::forEach(
        [&](Extension &Attached) { Attached.threadStarted(*Claimed); });
  }
  askForNoticeOfEnd(*CallingThread);
  return CallingThread;
}

Node *currentNode() {
  Context Place = Context::current();
  if (Place.collects())
    return Place.node();
  bool StartsPath = Place == Context::initial() && !UsesRoots.load();
  Thread *Caller = StartsPath ? thisThread() : nullptr;
  if (!Caller)
    return nullptr;
  Context::of(Caller->Paths.Top).makeCurrent();
  return &Caller->Paths.Top;
}

void forgetOtherThreads() {
  forEachThread([](Thread &Inherited) {
    if (&Inherited != CallingThread)
      Inherited.State.store(Thread::Phase::Lost);
  });
  ThreadsSeen.store(0);
  if (!CallingThread)
    return;
  CallingThread->Lock.resetInChild();
  identifyAsCaller(*CallingThread);
  assert(CallingThread->isRunning());
}

} // namespace cygnet::runtime
