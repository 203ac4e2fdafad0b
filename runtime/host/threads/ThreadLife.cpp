//===- ThreadLife.cpp - A thread's first probe, and its end ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/ThreadLife.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/threads/Fibers.h"
#include "host/threads/Part.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadGroups.h"
#include "host/tree/Tree.h"
#include <pthread.h>

namespace cygnet::runtime {

Shared<bool> UsesRoots;

static Shared<uint64_t> ThreadsSeen;
static Shared<bool> HearsOfEnds{true};
static __thread bool HasUnknownStack __attribute__((tls_model("initial-exec")));
/// After a fork from another thread than the main one, the child's thread has
/// the process's id but not the main thread's stack.
static __thread bool WasForkedOnLaterStack
    __attribute__((tls_model("initial-exec")));
static pthread_key_t ThreadEndKey GUARDED_BY(StructureLock);
static bool HasThreadEndKey GUARDED_BY(StructureLock);

uint64_t threadsSeen() { return ThreadsSeen.load(); }

void endThread(Thread &Ending) {
  if (!Ending.isRunning())
    return;
  updateThread(Ending, /*AlwaysReadsName=*/true);
  Part::forEach([&](Part &Listener)
                    REQUIRES(Ending.Lock) { Listener.threadEnding(Ending); });
  Ending.State.store(Thread::Phase::Ended);
}

/// This ignores the key's value, which after a fork is still the parent's
/// Thread.
static void endCallingThread(void *) {
  if (Thread *Ending = CallingThread) {
    ScopedLock Ended(Ending->Lock);
    endThread(*Ending);
  }
}

/// Makes libc end \p Started when it runs the calling thread's destructors.
static void askForNoticeOfEnd(Thread &Started, bool MayAllocate) {
  // glibc has room for the values of this many keys in each thread.
  constexpr pthread_key_t KeysWithRoom = 32;
  pthread_key_t Key;
  {
    ScopedLock Changing(StructureLock);
    if (!HasThreadEndKey)
      HasThreadEndKey = !pthread_key_create(&ThreadEndKey, endCallingThread);
    if (!HasThreadEndKey || (!MayAllocate && ThreadEndKey >= KeysWithRoom))
      return;
    Key = ThreadEndKey;
  }
  // This may call the program's calloc, whose probe finds CallingThread already
  // set.
  int SavedErrno = errno;
  pthread_setspecific(Key, &Started);
  errno = SavedErrno;
}

static void identifyAsCaller(Thread &Claimed) {
  ScopedLock Changing(Claimed.Lock);
  long Tid = larger(kernel(SYS_gettid), 0L);
  Claimed.Tid.store(Tid);
  Claimed.Slots = &threadSlots();
  Claimed.OwnVariable = &CallingThread;
  ++Claimed.Count;
  Claimed.HasRunFiber = Claimed.IsOnKnownFiber = false;
  Claimed.OwnStacksPlace = {};
  readThreadName(Tid, Claimed.Name);
  Claimed.Times.start(Tid);
  publish(Claimed);
  Claimed.State.store(Thread::Phase::Running);
  ThreadsSeen.add(1);
}

void noteUnknownStack() {
  HasUnknownStack = true;
  if (CallingThread)
    CallingThread->Stack.includeEverything();
}

void doWithoutThreadKeys() { HearsOfEnds.store(false); }

static void endVanishedThreads() {
  forEachThread([](Thread &Listed) {
    if (!Listed.isRunning() || isAlive(Listed.Tid.load()))
      return;
    ScopedLock Ended(Listed.Lock);
    endThread(Listed);
  });
}

Thread *attachThread(bool MayAllocate) {
  static __thread bool WasRefused __attribute__((tls_model("initial-exec")));
  if (WasRefused)
    return nullptr;
  {
    SignalBlock Blocked;
    // A signal handler's probe may have come first.
    if (CallingThread)
      return CallingThread;
    if (!HearsOfEnds.load())
      endVanishedThreads();
    Thread *Claimed = reuseEndedThread();
    if (!Claimed && !(Claimed = createThread())) {
      WasRefused = true;
      addCaveat(CaveatCode::ThreadsLost);
      return nullptr;
    }
    long Tid = kernel(SYS_gettid), Pid = kernel(SYS_getpid);
    Claimed->Stack.startFor(/*IsMainThread=*/Tid > 0 && Tid == Pid &&
                            !WasForkedOnLaterStack);
    // A seccomp filter may keep the thread from learning which one it is.
    if (Tid < 0 || Pid < 0 || HasUnknownStack)
      Claimed->Stack.includeEverything();
    identifyAsCaller(*Claimed);
    if (ThreadsSeen.load() > 1) {
      HasHadThreads.store(true);
      noteSecondThread();
    }
    CallingThread = Claimed;
    Part::forEach([&](Part &Listener) { Listener.threadStarted(*Claimed); });
  }
  if (HearsOfEnds.load())
    askForNoticeOfEnd(*CallingThread, MayAllocate);
  return CallingThread;
}

/// \p Path is null if a child of an unseen fork has followed an edge that its
/// parent added later. A thread without a Thread collects nothing from here on.
__attribute__((noinline)) static Node *moveToOwnTree(Node *Path) {
  Thread *Caller = thisThread();
  Node *Own = !Caller ? nullptr
              : Path  ? &copyPath(Caller->Paths, *Path)
                      : &Caller->Paths.Top;
  (Own ? Context::of(*Own) : Context::suspended()).makeCurrent();
  return Own;
}

Node *currentNode() {
  Context Place = Context::current();
  if (Place.collects()) {
    Node *Path = Place.node();
    return CallingThread && Path && Path->Owner == &CallingThread->Paths
               ? Path
               : moveToOwnTree(Path);
  }
  bool StartsPath = Place == Context::initial() && !UsesRoots.load();
  Thread *Caller = StartsPath ? thisThread() : nullptr;
  if (!Caller)
    return nullptr;
  Context::of(Caller->Paths.Top).makeCurrent();
  return &Caller->Paths.Top;
}

namespace {
class Threads final : public Part {
  void start() override {
    // A host may have started threads before it loaded the runtime.
    if (readProcessState().ThreadCount > 1)
      HasHadThreads.store(true);
  }

  void restartInChild() override {
    FiguresLock.resetInChild();
    restartPoolsInChild(Context::current().node());
    restartEmptyRowsInChild();
    forgetThreadList();
    forgetKeptThreads();
    ThreadsSeen.store(0);
  }
} AllThreads;
} // namespace

Part &ThreadsPart = AllThreads;

void restartThreadInChild() {
  Thread *Parents = CallingThread;
  if (!Parents)
    WasForkedOnLaterStack = ThreadStack::isCallerOnLaterThreads();
  if (!Parents || !(CallingThread = createThread()))
    return;
  CallingThread->Unwind = Parents->Unwind;
  CallingThread->Stack = Parents->Stack;
  identifyAsCaller(*CallingThread);
  Part::forEach(
      [&](Part &Listener) { Listener.threadForked(*Parents, *CallingThread); });
}

} // namespace cygnet::runtime
