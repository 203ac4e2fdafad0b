//===- Locks.cpp - Locks in the call tree ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This turns OMPT's events into the nodes and holders of LockHolders.h.
//===----------------------------------------------------------------------===//

#include "host/loader/LoadedImage.h"
#include "host/locks/LockHolders.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Annexes.h"
#include "openmp/ChainedTool.h"
#include "openmp/ConstructNames.h"
#include "openmp/Events.h"
#include "openmp/LockTable.h"

namespace cygnet::runtime {

using format::SiteKind;

namespace {
/// An attempt lasts from an `acquire` event to its `acquired`, which a failed
/// test never has.
struct Attempt {
  Node *Lock;
  /// The path to return to. It is null for a test, which opens no wait.
  Node *Waiter;
};
} // namespace

static __thread Attempt Pending __attribute__((tls_model("initial-exec")));

static const void *lockAt(ompt_wait_id_t Address) {
  return reinterpret_cast<const void *>(Address);
}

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

/// The return address of the lock test that is in progress on this thread, or
/// null.
static __thread const void *LockTestCaller
    __attribute__((tls_model("initial-exec")));

static constexpr const char *TestNames[] = {
    "omp_test_lock", "omp_test_nest_lock", "omp_test_lock_",
    "omp_test_nest_lock_"};
static void *LibompsTests[sizeof(TestNames) / sizeof(*TestNames)];

template <int Index> static int testInLibomp(void *Lock) {
  LockTestCaller = __builtin_return_address(0);
  int Result = reinterpret_cast<int (*)(void *)>(LibompsTests[Index])(Lock);
  LockTestCaller = nullptr;
  return Result;
}

/// In libomp 13 to 16, a test of a lock has the same events as a set (LLVM
/// issue 63261), and their version strings do not tell them from later ones.
template <int... Indices>
static void interceptTests(const LoadedImage &Libomp) {
  const Interposer Interceptors[] = {
      {TestNames[Indices], reinterpret_cast<void *>(testInLibomp<Indices>),
       &LibompsTests[Indices]}...};
  interpose(Libomp, Interceptors, sizeof...(Indices));
}

/// Gives the event of a test its true kind, and its caller in place of the
/// interceptor.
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
  const layout::Site *Site = takeConstruct(siteKindOf(Kind), Code);
  if (const KnownSite *Known = Site ? findOrAddSite(*Site) : nullptr)
    addLock(Address, *Known);
  tellChainedTool(ompt_callback_lock_init, Kind, Hint, Implementation, Address,
                  Code);
}

static void destroyLock(ompt_mutex_t Kind, ompt_wait_id_t Address,
                        const void *Code) {
  removeLock(Address);
  tellChainedTool(ompt_callback_lock_destroy, Kind, Address, Code);
}

static void beginAttempt(ompt_mutex_t Kind, ompt_wait_id_t Address,
                         const void *Code) {
  Pending.Lock = nullptr;
  if (Kind == ompt_mutex_atomic)
    return;
  Node *Current = currentNode();
  if (!isTest(Kind))
    awaitLock(lockAt(Address));
  if (!Current)
    return;
  SiteKind LockKind = siteKindOf(Kind);
  bool HasAddress =
      LockKind == SiteKind::Lock || LockKind == SiteKind::NestLock;
  const KnownSite *Known = HasAddress ? findLock(Address) : nullptr;
  const layout::Site *Site =
      Known ? &Known->Site : takeConstruct(LockKind, Code);
  Node *Lock = Site ? &findCallee(*Current, *Site) : nullptr;
  if (!Lock || !format::isLock(Lock->kind()))
    return;
  Pending = {Lock, isTest(Kind) ? nullptr : Current};
  if (Pending.Waiter)
    Context::of(*Lock).makeCurrent();
  else // No event follows a test that fails, so each counts as failed until it
       // succeeds.
    count<&format::Lock::TestFailed>(*Lock);
}

/// Returns null if the attempt was not recorded.
static Node *endAttempt() {
  awaitLock(nullptr);
  auto [Lock, Waiter] = Pending;
  Pending.Lock = nullptr;
  if (!Lock)
    return nullptr;
  if (Waiter) {
    Context::of(*Waiter).makeCurrent();
  } else {
    count<&format::Lock::TestFailed>(*Lock, ~uint64_t{0});
    count<&format::Lock::TestOk>(*Lock);
    excludeCall<&format::Lock::Set>(*Lock);
  }
  record(Lock->slowCalls());
  return Lock;
}

static void onAcquire(ompt_mutex_t Kind, unsigned Hint, unsigned Implementation,
                      ompt_wait_id_t Address, const void *Code) {
  correctTest(Kind, Code);
  tellChainedTool(ompt_callback_mutex_acquire, Kind, Hint, Implementation,
                  Address, Code);
  beginAttempt(Kind, Address, Code);
}

static void onAcquired(ompt_mutex_t Kind, ompt_wait_id_t Address,
                       const void *Code) {
  if (Node *Lock = endAttempt())
    holdLock(lockAt(Address), Context::of(*Lock));
  correctTest(Kind, Code);
  tellChainedTool(ompt_callback_mutex_acquired, Kind, Address, Code);
}

static void onReleased(ompt_mutex_t Kind, ompt_wait_id_t Address,
                       const void *Code) {
  // An untied task may have moved to this thread with its lock.
  if (!releaseLock(lockAt(Address)) && Kind != ompt_mutex_atomic &&
      Context::current().collects())
    releaseForeignLock(lockAt(Address));
  tellChainedTool(ompt_callback_mutex_released, Kind, Address, Code);
}

static void onNesting(ompt_scope_endpoint_t Endpoint, ompt_wait_id_t Address,
                      const void *Code) {
  if (Endpoint == ompt_scope_begin)
    endAttempt();
  tellChainedTool(ompt_callback_nest_lock, Endpoint, Address,
                  LockTestCaller ? LockTestCaller : Code);
}

void listenToLocks(const LoadedImage &Libomp) {
  interceptTests<0, 1, 2, 3>(Libomp);
  setHandler<ompt_callback_mutex_acquire_t>(ompt_callback_lock_init, initLock);
  setHandler<ompt_callback_mutex_t>(ompt_callback_lock_destroy, destroyLock);
  setHandler<ompt_callback_mutex_acquire_t>(ompt_callback_mutex_acquire,
                                            onAcquire);
  setHandler<ompt_callback_mutex_t>(ompt_callback_mutex_acquired, onAcquired);
  setHandler<ompt_callback_mutex_t>(ompt_callback_mutex_released, onReleased);
  setHandler<ompt_callback_nest_lock_t>(ompt_callback_nest_lock, onNesting);
}

} // namespace cygnet::runtime
