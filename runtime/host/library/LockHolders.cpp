//===- LockHolders.cpp - Who holds each lock, and who waits ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/library/LockHolders.h"
#include "host/base/System.h"
#include "host/tree/Annexes.h"
#include <pthread.h>
#include <sys/uio.h>

namespace cygnet::runtime {

LockExtension LockHolders;

LocksOfThread *LockExtension::createForCaller() const {
  if (!CallingThread || !isAttached())
    return nullptr;
  setState(*CallingThread, create<LocksOfThread>(Priority::Essential));
  return of(CallingThread);
}

void LockExtension::threadStarted(Thread &Started) {
  if (LocksOfThread *Locks = of(&Started))
    Locks->clear();
}

void LockExtension::threadEnding(Thread &Ending) { threadStarted(Ending); }

void LockExtension::restartInChild() {
  LikelyHolder.store(nullptr);
  if (CallingThread)
    threadStarted(*CallingThread);
}

/// Code without probes may have released a mutex, and even freed it. So the
/// kernel reads the owner that glibc keeps in it.
static bool hasReleased(long Tid, uintptr_t Mutex) {
  int Owner = 0;
  iovec Copy{&Owner, sizeof(Owner)};
  iovec Original{&reinterpret_cast<pthread_mutex_t *>(Mutex)->__data.__owner,
                 sizeof(Owner)};
  long Result = kernel(SYS_process_vm_readv, Tid, &Copy, 1, &Original, 1, 0);
  return Result == -EFAULT || (Result > 0 && Owner != Tid);
}

/// The readers of a read-write lock are found in turn.
Node *LockExtension::findHolder(Thread &Waiter, uintptr_t Address) {
  auto After = [](Thread *Listed) {
    Thread *Next = Listed ? Listed->Next.load() : nullptr;
    return Next ? Next : firstThread();
  };
  Thread *First = LikelyHolder.load();
  if (!First)
    First = firstThread();
  Thread *Other = First;
  do {
    LocksOfThread *Locks = Other == &Waiter ? nullptr : of(Other);
    if (LocksOfThread::Entry *Held = Locks ? Locks->find(Address) : nullptr) {
      Node *TakenAt = Held->TakenAt.load();
      bool IsShared = TakenAt->kind() == format::SiteKind::ReadWriteLock;
      LikelyHolder.store(IsShared ? After(Other) : Other);
      return TakenAt;
    }
  } while ((Other = After(Other)) != First);
  return nullptr;
}

void LockExtension::noteSample(Thread &Sampled, Sample Taken, Node *&) {
  LocksOfThread *Locks = of(&Sampled);
  if (!Locks)
    return;
  Locks->forEachHeld([&](LocksOfThread::Entry &Held, uintptr_t Address) {
    DetailedNode &TakenAt = *Held.TakenAt.load();
    if (TakenAt.kind() == format::SiteKind::Mutex &&
        hasReleased(Sampled.Tid.load(), Address))
      Held.Address.exchangeIf(Address, 0);
    else
      TakenAt.SamplesWhileHeld.add(Taken);
  });
  if (uintptr_t Awaited = Locks->Awaited.load())
    if (Node *Holder = findHolder(Sampled, Awaited))
      blame(Sampled, *Holder, Taken);
}

} // namespace cygnet::runtime
