//===- Threads.cpp - The program's threads --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Threads.h"
#include "host/Arena.h"
#include "host/Messages.h"
#include <pthread.h>

__thread cygnet::layout::ThreadSlots CYGNET_ENTRY(thread) = {
    cygnet::runtime::FirstRow, nullptr};

namespace cygnet::runtime {

__thread Thread *Self;
bool UsesRoots;

static Thread *FirstThread;
static uint64_t ThreadsSeen;
static pthread_key_t EndOfThread;
static bool HasKey;

Thread *firstThread() { return readShared(FirstThread); }
uint64_t threadsSeen() { return readShared(ThreadsSeen); }

bool isAlive(const Thread &Any, long Process) {
  return kernel(SYS_tgkill, Process, Any.KernelId, 0) != -ESRCH;
}

static void endThread(void *Ending) {
  Thread::Phase &State = static_cast<Thread *>(Ending)->State;
  for (unsigned Tries = 0;
       readShared(State) != Thread::Phase::Ending &&
       !exchangeIf(State, Thread::Phase::Running, Thread::Phase::Ending);
       ++Tries)
    backOff(Tries);
}

static Thread *findUnusedThread() {
  long Process = kernel(SYS_getpid);
  for (Thread *Each = FirstThread; Each; Each = Each->Next)
    if (readShared(Each->State) == Thread::Phase::Ending &&
        !isAlive(*Each, Process))
      return Each;
  auto *New = create<Thread>(Need::Essential);
  if (!New || !plantTree(New->Paths))
    return nullptr;
  New->State = Thread::Phase::Ending;
  New->Next = FirstThread;
  publish(FirstThread, New);
  return New;
}

Thread *attachThread() {
  static __thread bool WasRefused __attribute__((tls_model("initial-exec")));
  if (WasRefused)
    return nullptr;
  {
    Critical Changing(Structure);
    if (Self)
      return Self;
    Thread *Unused = findUnusedThread();
    if (!Unused) {
      WasRefused = true;
      setGap(Gap::ThreadsLost);
      return nullptr;
    }
    Unused->KernelId = kernel(SYS_gettid);
    Unused->Slots = &threadSlots();
    Unused->RegionEpoch = nullptr;
    Unused->HeldCount = 0;
    publish(Unused->State, Thread::Phase::Running);
    publish(ThreadsSeen, ThreadsSeen + 1);
    Self = Unused;
    if (!HasKey)
      HasKey = pthread_key_create(&EndOfThread, endThread) == 0;
  }
  // This may call the program's calloc, whose probe now finds the thread.
  int Saved = errno;
  if (HasKey)
    pthread_setspecific(EndOfThread, Self);
  errno = Saved;
  return Self;
}

Node *currentNode() {
  layout::Edge *Row = threadSlots().Current;
  if (!isIdle(Row))
    return ownerOf(Row);
  Thread *Own = Row == FirstRow && !UsesRoots ? thisThread() : nullptr;
  if (!Own)
    return nullptr;
  setCurrentNode(&Own->Paths.Top);
  return &Own->Paths.Top;
}

void forgetOtherThreads() {
  for (Thread *Each = FirstThread; Each; Each = Each->Next)
    Each->State = Each == Self ? Thread::Phase::Running : Thread::Phase::Lost;
  ThreadsSeen = Self ? 1 : 0;
  if (Self)
    Self->KernelId = kernel(SYS_gettid);
}

} // namespace cygnet::runtime
