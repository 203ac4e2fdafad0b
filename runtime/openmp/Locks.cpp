//===- Locks.cpp - Locks in the call tree ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A lock is a child of each path that takes it. A waiting thread has that node
// as its current one, and the sampler also charges the locks that a thread
// holds, so no clock is read here.
//===----------------------------------------------------------------------===//

#include "host/Arena.h"
#include "host/Recording.h"
#include "openmp/Events.h"
#include "openmp/Guest.h"
#include "openmp/LockTable.h"
#include "openmp/LockTests.h"

namespace cygnet::runtime {

using format::SiteKind;

namespace {
/// From an `acquire` event to its `acquired`, which a failed test never has.
struct Attempt {
  DetailedNode *Lock;
  /// Null for a test, which opens no wait.
  Node *Waiter;
};
} // namespace

static __thread Attempt Pending __attribute__((tls_model("initial-exec")));

static bool isTest(ompt_mutex_t Kind) {
  return Kind == ompt_mutex_test_lock || Kind == ompt_mutex_test_nest_lock;
}

static SiteKind siteKindOf(ompt_mutex_t Kind) {
  switch (Kind) {
  case ompt_mutex_nest_lock:
  case ompt_mutex_test_nest_lock:
    return SiteKind::NestLock;
  case ompt_mutex_critical:
    return SiteKind::Critical;
  case ompt_mutex_ordered:
    return SiteKind::Ordered;
  default:
    return SiteKind::Lock;
  }
}

/// libomp 13 to 16 report a test as a set, and any version takes Cygnet's
/// wrapper for the caller.
static void correctTest(ompt_mutex_t &Kind, const void *&Code) {
  if (!LockTestCaller)
    return;
  Code = LockTestCaller;
  if (Kind == ompt_mutex_lock)
    Kind = ompt_mutex_test_lock;
  else if (Kind == ompt_mutex_nest_lock)
    Kind = ompt_mutex_test_nest_lock;
}

static void initLock(ompt_mutex_t Kind, unsigned Hint, unsigned Implementation,
                     ompt_wait_id_t Address, const void *Code) {
  if (const layout::Site *Site = takeConstruct(siteKindOf(Kind), Code)) {
    const KnownSite *Known = findSite(Site->Id);
    if (!Known) {
      Critical Changing(Structure);
      Known = addSite(*Site);
    }
    if (Known)
      addLock(Address, *Known);
  }
  tellGuest(ompt_callback_lock_init, Kind, Hint, Implementation, Address, Code);
}

static void destroyLock(ompt_mutex_t Kind, ompt_wait_id_t Address,
                        const void *Code) {
  removeLock(Address);
  tellGuest(ompt_callback_lock_destroy, Kind, Address, Code);
}

static void beginAttempt(ompt_mutex_t Kind, ompt_wait_id_t Address,
                         const void *Code) {
  Pending.Lock = nullptr;
  Node *Current = Kind == ompt_mutex_atomic ? nullptr : currentNode();
  if (!Current)
    return;
  SiteKind Shape = siteKindOf(Kind);
  const KnownSite *Known =
      Shape <= SiteKind::NestLock ? findLock(Address) : nullptr;
  const layout::Site *Site = Known ? &Known->Site : takeConstruct(Shape, Code);
  DetailedNode *Lock = Site ? detailsOf(findChild(*Current, *Site)) : nullptr;
  if (!Lock)
    return;
  Pending = {Lock, isTest(Kind) ? nullptr : Current};
  if (Pending.Waiter)
    setCurrentNode(Lock);
  else
    record(Lock->Counts.Tests);
}

/// Null if the attempt was not recorded.
static DetailedNode *endAttempt() {
  auto [Lock, Waiter] = Pending;
  Pending.Lock = nullptr;
  if (!Lock)
    return nullptr;
  if (Waiter)
    setCurrentNode(Waiter);
  ++Lock->Calls;
  record(Waiter ? Lock->Counts.Sets : Lock->Counts.TestsOk);
  return Lock;
}

static void hold(Thread &Own, uint64_t Address, DetailedNode &Lock) {
  unsigned Free = 0;
  while (Free < Own.HeldCount && readShared(Own.Held[Free].Address))
    ++Free;
  if (Free == Thread::MaxHeldLocks)
    return;
  publish(Own.Held[Free].TakenAt, &Lock);
  publish(Own.Held[Free].Address, Address);
  if (Free == Own.HeldCount)
    publish(Own.HeldCount, Free + 1);
}

static bool letGo(Thread &Holder, uint64_t Address) {
  for (unsigned I = readShared(Holder.HeldCount); I--;)
    if (readShared(Holder.Held[I].Address) == Address) {
      publish(Holder.Held[I].Address, 0);
      return true;
    }
  return false;
}

static void onAcquire(ompt_mutex_t Kind, unsigned Hint, unsigned Implementation,
                      ompt_wait_id_t Address, const void *Code) {
  correctTest(Kind, Code);
  tellGuest(ompt_callback_mutex_acquire, Kind, Hint, Implementation, Address,
            Code);
  beginAttempt(Kind, Address, Code);
}

static void onAcquired(ompt_mutex_t Kind, ompt_wait_id_t Address,
                       const void *Code) {
  if (DetailedNode *Lock = endAttempt(); Lock && Self)
    hold(*Self, Address, *Lock);
  correctTest(Kind, Code);
  tellGuest(ompt_callback_mutex_acquired, Kind, Address, Code);
}

static void onReleased(ompt_mutex_t Kind, ompt_wait_id_t Address,
                       const void *Code) {
  // An untied task may have moved to this thread with its lock.
  if (!(Self && letGo(*Self, Address)) && Kind != ompt_mutex_atomic &&
      !isIdle(threadSlots().Current))
    for (Thread *Other = firstThread(); Other && !letGo(*Other, Address);)
      Other = Other->Next;
  tellGuest(ompt_callback_mutex_released, Kind, Address, Code);
}

static void onNesting(ompt_scope_endpoint_t Endpoint, ompt_wait_id_t Address,
                      const void *Code) {
  if (Endpoint == ompt_scope_begin)
    endAttempt();
  tellGuest(ompt_callback_nest_lock, Endpoint, Address,
            LockTestCaller ? LockTestCaller : Code);
}

void listenToLocks() {
  setHandler<ompt_callback_mutex_acquire_t>(ompt_callback_lock_init, initLock);
  setHandler<ompt_callback_mutex_t>(ompt_callback_lock_destroy, destroyLock);
  setHandler<ompt_callback_mutex_acquire_t>(ompt_callback_mutex_acquire,
                                            onAcquire);
  setHandler<ompt_callback_mutex_t>(ompt_callback_mutex_acquired, onAcquired);
  setHandler<ompt_callback_mutex_t>(ompt_callback_mutex_released, onReleased);
  setHandler<ompt_callback_nest_lock_t>(ompt_callback_nest_lock, onNesting);
}

} // namespace cygnet::runtime
