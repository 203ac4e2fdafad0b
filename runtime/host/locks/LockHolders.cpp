//===- LockHolders.cpp - Who holds each lock, and who waits ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/locks/LockHolders.h"
#include "host/base/System.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Annexes.h"
#include <pthread.h>
#include <stddef.h>

using cygnet::layout::HeldLock;
using cygnet::layout::LockStack;

static LockStack AlwaysFull{nullptr, LockStack::MostHeld, {}};
__thread cygnet::layout::LockSlots CYGNET_ENTRY(locks){&AlwaysFull, nullptr};

namespace cygnet::runtime {

using ThreadsLocks = PerThread<PartId::Locks, LockStack>;

/// The search for a holder starts here.
static Shared<Thread *> LikelyHolder;

/// A sample sets this bit in HeldLock::Row while it checks whether the lock is
/// still held.
static constexpr uintptr_t CheckMark = 1;

static Context placeOf(const HeldLock &Held) {
  return Context::fromProbe(reinterpret_cast<layout::Edge *>(
      reinterpret_cast<uintptr_t>(loadProbeField(Held.Row)) & ~CheckMark));
}

namespace {
/// A word in a lock, with the bits of it that are all zero if the lock is free.
struct StateWord {
  size_t Offset;
  uint32_t Bits = UINT32_MAX;
};

constexpr StateWord MutexOwner{offsetof(pthread_mutex_t, __data.__owner)};
/// The two bits that are masked out only tell whose turn is next.
constexpr StateWord ReadersAndWriter{
    offsetof(pthread_rwlock_t, __data.__readers), ~uint32_t{0b101}};
/// This is a `bool` with padding, or the low byte of a recursive lock's count.
constexpr StateWord LibcxxTimedState{
    sizeof(pthread_mutex_t) + sizeof(pthread_cond_t), UINT8_MAX};
constexpr StateWord LibcxxSharedState{sizeof(pthread_mutex_t) +
                                      2 * sizeof(pthread_cond_t)};
} // namespace

/// Returns true if the thread \p Tid has certainly released \p Lock, which is
/// the address of a pthreads or C++ lock with its layout::LockMark. Code
/// without probes may have released the lock, and even freed it.
static bool hasReleased(long Tid, const void *Lock) {
  uintptr_t Address = reinterpret_cast<uintptr_t>(Lock);
  bool IsLibcxx = Address & layout::LibcxxLockMark;
  bool IsMutex = !(Address & layout::ReadWriteLockMark);
  Address &= ~uintptr_t{layout::LibcxxLockMark | layout::ReadWriteLockMark};
  StateWord Word = IsLibcxx ? (IsMutex ? LibcxxTimedState : LibcxxSharedState)
                            : (IsMutex ? MutexOwner : ReadersAndWriter);

  // The kernel reads the word, since the lock's memory may be gone.
  uint32_t State = 0;
  long Result = copySafely(
      &State, reinterpret_cast<void *>(Address + Word.Offset), sizeof(State));
  if (Result <= 0)
    return Result == -EFAULT;
  return IsMutex && !IsLibcxx ? State != Tid : !(State & Word.Bits);
}

/// Drops the entry if code without probes has released its lock. The thread may
/// meanwhile fill the entry anew, with the same values. Doing so clears
/// CheckMark, and so the new entry stays.
static bool dropIfReleased(HeldLock &Held, long Tid) {
  layout::Edge *Row = placeOf(Held).forProbe();
  auto *Marked = reinterpret_cast<layout::Edge *>(
      reinterpret_cast<uintptr_t>(Row) | CheckMark);
  if (!exchangeProbeField(Held.Row, Row, Marked))
    return false;
  const void *Lock = loadProbeField(Held.Lock);
  bool IsReleased = Lock && hasReleased(Tid, Lock);
  return exchangeProbeField(Held.Row, Marked, IsReleased ? nullptr : Row) &&
         IsReleased;
}

/// Returns null for an entry that has been dropped.
static const void *lockOf(const HeldLock &Held) {
  return placeOf(Held) ? loadProbeField(Held.Lock) : nullptr;
}

/// Returns the outermost entry for \p Lock, or null. Any thread may call this.
static HeldLock *findEntry(LockStack *Locks, const void *Lock) {
  for (uint64_t I = 1; Locks && I <= loadProbeField(Locks->Depth); ++I)
    if (lockOf(Locks->Held[I]) == Lock)
      return &Locks->Held[I];
  return nullptr;
}

/// Returns null if the lock was taken where no call is collected.
static Node *nodeOf(const HeldLock &Held) {
  Context Place = placeOf(Held);
  Node *Path = Place && Place.collects() ? Place.node() : nullptr;
  return Path && Path->Site && format::isLock(Path->kind()) ? Path : nullptr;
}

/// Returns null if the calling thread has no Thread, or there is no memory.
static LockStack *ownStack() {
  LockStack *&Own = CYGNET_ENTRY(locks).Stack;
  if (Own != &AlwaysFull)
    return Own;
  LockStack *Locks =
      CallingThread ? ThreadsLocks::findOrCreate(*CallingThread) : nullptr;
  return Locks ? Own = Locks : nullptr;
}

static void clear(LockStack *Locks) {
  if (!Locks)
    return;
  storeProbeField(Locks->Awaited, nullptr);
  storeProbeField(Locks->Depth, 0);
}

/// Returns the node at which another thread took \p Lock, or null. The readers
/// of a read-write lock take turns, so that they share the blame.
static Node *findHolder(Thread &Waiter, const void *Lock) {
  auto After = [](Thread *Listed) {
    Thread *Next = Listed->Next.load();
    return Next ? Next : firstThread();
  };
  Thread *First = LikelyHolder.load();
  if (!First)
    First = firstThread();
  Thread *Other = First;
  do {
    if (HeldLock *Held = Other == &Waiter
                             ? nullptr
                             : findEntry(ThreadsLocks::of(*Other), Lock)) {
      Node *TakenAt = nodeOf(*Held);
      bool IsShared =
          TakenAt && TakenAt->kind() == format::SiteKind::ReadWriteLock;
      LikelyHolder.store(IsShared ? After(Other) : Other);
      return TakenAt;
    }
  } while ((Other = After(Other)) != First);
  return nullptr;
}

static void countForLocks(Thread &Sampled, Sample Taken) {
  LockStack *Locks = ThreadsLocks::of(Sampled);
  if (!Locks)
    return;
  for (uint64_t I = 1; I <= loadProbeField(Locks->Depth); ++I) {
    HeldLock &Held = Locks->Held[I];
    const void *Lock = lockOf(Held);
    // A recursive lock counts once, for the path that took it first.
    Node *TakenAt =
        Lock && findEntry(Locks, Lock) == &Held ? nodeOf(Held) : nullptr;
    if (TakenAt && !(format::isThreadsLock(TakenAt->kind()) &&
                     dropIfReleased(Held, Sampled.Tid.load())))
      addSample(*TakenAt, format::SampleRole::WhileHeld, Taken);
  }
  if (const void *Awaited = loadProbeField(Locks->Awaited))
    if (Node *Holder = findHolder(Sampled, Awaited))
      addSample(copyPath(Sampled.Paths, *Holder), format::SampleRole::Blamed,
                Taken);
}

namespace {
class LockHolders final : public Part {
  void threadStarted(Thread &Started) override {
    clear(ThreadsLocks::of(Started));
    ownStack();
  }
  void threadForked(Thread &Parents, Thread &Own) override {
    clear(ThreadsLocks::inherit(Parents, Own));
  }
  void threadEnding(Thread &Ending) override {
    clear(ThreadsLocks::of(Ending));
  }
  void restartInChild() override { LikelyHolder.store(nullptr); }
  void sampleCounted(Thread &Sampled, Sample Taken, Node &) override {
    countForLocks(Sampled, Taken);
  }
} AllLockHolders;
} // namespace

Part &LocksPart = AllLockHolders;

void awaitLock(const void *Lock) {
  if (LockStack *Locks = ownStack())
    storeProbeField(Locks->Awaited, Lock);
}

static void removeEntry(LockStack &Locks, uint64_t Index) {
  for (; Index < Locks.Depth; ++Index) {
    storeProbeField(Locks.Held[Index].Lock, nullptr);
    storeProbeField(Locks.Held[Index].Row,
                    placeOf(Locks.Held[Index + 1]).forProbe());
    storeProbeField(Locks.Held[Index].Lock,
                    loadProbeField(Locks.Held[Index + 1].Lock));
  }
  storeProbeField(Locks.Depth, Index - 1);
}

void holdLock(const void *Lock, Context TakenAt) {
  LockStack *Locks = ownStack();
  if (!Locks)
    return;
  // A stack is usually full only because releases were not seen, so an entry is
  // dropped to make room.
  if (Locks->Depth == LockStack::MostHeld) {
    HeldLock *Unused = findEntry(Locks, nullptr);
    if (!Unused)
      Unused = findEntry(Locks, Lock);
    removeEntry(*Locks, Unused ? Unused - Locks->Held : 1);
  }
  HeldLock &Held = Locks->Held[Locks->Depth + 1];
  storeProbeField(Held.Row, TakenAt.forProbe());
  storeProbeField(Held.Lock, Lock);
  storeProbeField(Locks->Depth, Locks->Depth + 1);
}

Context releaseLock(const void *Lock) {
  LockStack *Locks = CYGNET_ENTRY(locks).Stack;
  for (uint64_t I = Locks == &AlwaysFull ? 0 : Locks->Depth; I; --I)
    if (lockOf(Locks->Held[I]) == Lock) {
      Context TakenAt = placeOf(Locks->Held[I]);
      removeEntry(*Locks, I);
      return TakenAt;
    }
  return {};
}

void releaseForeignLock(const void *Lock) {
  for (Thread *Other = firstThread(); Other; Other = Other->Next.load())
    if (HeldLock *Held = findEntry(ThreadsLocks::of(*Other), Lock))
      return storeProbeField(Held->Lock, nullptr);
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

layout::LockSlots *CYGNET_ENTRY(find_locks)() { return &CYGNET_ENTRY(locks); }

void CYGNET_ENTRY(after_lock)(const void *Lock, uint32_t Outcome) {
  Context Place = Context::current();
  if (Outcome & layout::LockWasTaken)
    holdLock(Lock, Place);
  Node *Path = Place.collects() ? currentNode() : nullptr;
  if (!Path || !Path->Site || !format::isLock(Path->kind()) ||
      Outcome == layout::LockWasTaken)
    return;
  if (Outcome & layout::LockWasTaken) {
    excludeCall<&format::Lock::Set>(*Path);
    return count<&format::Lock::TestOk>(*Path);
  }
  // The probe has counted the attempt, but only one that takes the lock is a
  // call.
  record(Path->slowCalls(), ~uint64_t{0});
  count<&format::Lock::TestFailed>(*Path);
}

layout::Edge *CYGNET_ENTRY(before_unlock)(const void *Lock) {
  return releaseLock(Lock).forProbe();
}

void CYGNET_ENTRY(after_relock)(const void *Lock, layout::Edge *Row) {
  if (Row)
    holdLock(Lock, Context::fromProbe(Row));
}
