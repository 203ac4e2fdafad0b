//===- LockHolders.h - Who holds each lock, and who waits for it ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A lock is a child of each path that takes it, and no clock is read for it. If
// `update` holds a mutex for which `lookup` waits, then:
//
//   A sample of      counts for               as
//   update's thread  update > [mutex]         time held
//   lookup's thread  lookup > [mutex]         its own time, which is the wait
//   lookup's thread  update > [mutex]         waiting that is blamed on it
//
// This serves the locks of OpenMP, pthreads and C++ alike.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIBRARY_LOCKHOLDERS_H
#define CYGNET_HOST_LIBRARY_LOCKHOLDERS_H

#include "host/tree/Extension.h"

namespace cygnet::runtime {

/// Only its own thread adds to this, and any thread may read it.
class LocksOfThread {
public:
  static constexpr unsigned MostHeld = 32;

  /// The address of the lock that the thread waits for, or 0.
  Shared<uintptr_t> Awaited;

  /// Notes that the thread has taken the lock at \p Address on a path.
  void hold(uintptr_t Address, DetailedNode &TakenAt) {
    unsigned Count = Used.load(), Free = Count;
    for (unsigned I = Count; I--;) {
      uintptr_t Listed = Held[I].Address.load();
      if (!Listed || Listed == Address)
        Free = I;
      // That entry is left from a release that was not seen.
      if (Listed == Address)
        break;
    }
    if (Free == MostHeld)
      return;
    Held[Free].TakenAt.store(&TakenAt);
    Held[Free].Address.store(Address);
    if (Free == Count)
      Used.store(Count + 1);
  }

  struct Entry {
    /// This is 0 in a free entry.
    Shared<uintptr_t> Address;
    Shared<DetailedNode *> TakenAt;
  };

  /// Gives null if the thread does not hold that lock.
  Entry *find(uintptr_t Address) {
    for (unsigned I = Used.load(); I--;)
      if (Held[I].Address.load() == Address)
        return &Held[I];
    return nullptr;
  }

  template <typename Visitor> void forEachHeld(Visitor Visit) {
    for (unsigned I = Used.load(); I--;)
      if (uintptr_t Address = Held[I].Address.load())
        Visit(Held[I], Address);
  }

  void clear() {
    Awaited.store(0);
    Used.store(0);
  }

private:
  Shared<unsigned> Used;
  Entry Held[MostHeld];
};

class LockExtension final : public Extension {
public:
  /// Gives null if \p Owner, which may be null, has taken no lock.
  LocksOfThread *of(Thread *Owner) const {
    return Owner ? static_cast<LocksOfThread *>(stateIn(*Owner)) : nullptr;
  }

  /// The calling thread's, or null if it has no Thread or there is no memory.
  LocksOfThread *ofCaller() const {
    LocksOfThread *Locks = of(CallingThread);
    return Locks ? Locks : createForCaller();
  }

private:
  LocksOfThread *createForCaller() const;
  void threadStarted(Thread &Started) override;
  void threadEnding(Thread &Ending) override;
  void restartInChild() override;
  void noteSample(Thread &Sampled, Sample Taken, Node *&Path) override;
  Node *findHolder(Thread &Waiter, uintptr_t Address);

  /// The search for a holder starts here.
  Shared<Thread *> LikelyHolder;
};

extern LockExtension LockHolders;

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LIBRARY_LOCKHOLDERS_H
