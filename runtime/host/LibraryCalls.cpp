//===- LibraryCalls.cpp - What the probes of library calls call -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/library/LockHolders.h"
#include "host/library/MpiBytes.h"
#include "host/process/Process.h"
#include "host/tree/Annexes.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"
#include <pthread.h>

using namespace cygnet;
using namespace cygnet::runtime;

void CYGNET_ENTRY(add_bytes)(uint64_t Bytes) { addBytes(Bytes); }

void CYGNET_ENTRY(add_mpi_bytes)(const layout::MpiSignature *Signature,
                                 void *const *Symbols,
                                 const uint64_t *Arguments, uint64_t Status) {
  MpiCall Call{*Signature, Symbols, Arguments};
  if (!Context::current().collects() || !hasSucceeded(Call, Status))
    return;
  int SavedErrno = errno;
  addBytes(bytesOf(Call));
  errno = SavedErrno;
}

/// The site that the caller of a function such as `std::mutex::lock` gave.
static const layout::Site &siteNamedByCaller() {
  static constexpr NamelessSite Unnamed(format::SiteKind::Mutex);
  const layout::Site *Named = threadSlots().Construct;
  return Named && format::isThreadsLock(Named->Kind) ? *Named : Unnamed.Site;
}

layout::Edge *CYGNET_ENTRY(before_lock)(const layout::Site *Site,
                                        const void *Lock) {
  noticeFork();
  Node *Caller = currentNode();
  Context Before = Context::current();
  if (LocksOfThread *Locks = LockHolders.ofCaller())
    Locks->Awaited.store(reinterpret_cast<uintptr_t>(Lock));
  if (Caller)
    Context::of(findCallee(*Caller, Site ? *Site : siteNamedByCaller()))
        .makeCurrent();
  return Before.forProbe();
}

/// A recursive mutex is held from its outermost lock to its outermost unlock.
static bool isTakenAgain(const Node &TakenAt, const void *Lock) {
  return TakenAt.kind() == format::SiteKind::Mutex &&
         static_cast<const pthread_mutex_t *>(Lock)->__data.__count > 1;
}

void CYGNET_ENTRY(after_lock)(const void *Lock, uint32_t Outcome) {
  LocksOfThread *Locks = LockHolders.of(CallingThread);
  if (Locks)
    Locks->Awaited.store(0);
  Context Place = Context::current();
  Node *Path = Place.collects() ? Place.node() : nullptr;
  // At the memory limit, the node may be a Folded one.
  if (!Path || !Path->Site || !format::isThreadsLock(Path->kind()))
    return;
  auto &TakenAt = static_cast<DetailedNode &>(*Path);
  if (Outcome != layout::LockWasTaken)
    record(TakenAt[Detail::LockTests]);
  if (!(Outcome & layout::LockWasTaken))
    return;
  record(TakenAt.SlowCalls);
  record(TakenAt[Outcome & layout::LockWasOnlyTried ? Detail::LockTestsOk
                                                    : Detail::LockSets]);
  if (Locks && !isTakenAgain(TakenAt, Lock))
    Locks->hold(reinterpret_cast<uintptr_t>(Lock), TakenAt);
}

void *CYGNET_ENTRY(before_unlock)(const void *Lock) {
  LocksOfThread *Locks = LockHolders.of(CallingThread);
  LocksOfThread::Entry *Held =
      Locks && Lock ? Locks->find(reinterpret_cast<uintptr_t>(Lock)) : nullptr;
  if (!Held || isTakenAgain(*Held->TakenAt.load(), Lock))
    return nullptr;
  DetailedNode *TakenAt = Held->TakenAt.load();
  Held->Address.store(0);
  return TakenAt;
}

void CYGNET_ENTRY(after_relock)(const void *Lock, void *Hold) {
  if (LocksOfThread *Locks = Hold ? LockHolders.of(CallingThread) : nullptr)
    Locks->hold(reinterpret_cast<uintptr_t>(Lock),
                *static_cast<DetailedNode *>(Hold));
}
