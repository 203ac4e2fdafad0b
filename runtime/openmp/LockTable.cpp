//===- LockTable.cpp - Where each live lock was initialised ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/LockTable.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"

namespace cygnet::runtime {

namespace {
struct LockEntry {
  /// This is 0 in an empty slot.
  Shared<uint64_t> Address;
  Shared<const KnownSite *> Site;

  void set(uint64_t NewAddress, const KnownSite *NewSite) {
    Site.store(NewSite);
    Address.store(NewAddress);
  }
};

/// Its slots follow it.
struct LockIndex {
  uint64_t Mask;
  uint64_t Size;

  LockEntry &at(uint64_t Index) {
    return reinterpret_cast<LockEntry *>(this + 1)[Index & Mask];
  }
  /// Returns the index of \p Address, or of the empty slot where it would go.
  uint64_t find(uint64_t Address) {
    uint64_t Index = mixBits(Address);
    for (uint64_t Found;
         (Found = at(Index).Address.load()) && Found != Address;)
      ++Index;
    return Index;
  }
};

alignas(64) Shared<uint64_t> LockTableVersion;
Shared<LockIndex *> LiveLocks;

/// Holds the seqlock for writing while it lives.
struct LockTableWriter {
  LockTableWriter() {
    for (unsigned Tries = 0;; backOff(Tries++))
      if (uint64_t Even = LockTableVersion.load() & ~uint64_t{1};
          LockTableVersion.exchangeIf(Even, Even + 1))
        return;
  }
  ~LockTableWriter() { LockTableVersion.store(LockTableVersion.load() + 1); }
};
} // namespace

const KnownSite *findLock(uint64_t Address) {
  for (unsigned Tries = 0;; backOff(Tries++)) {
    uint64_t Version = LockTableVersion.load();
    LockIndex *Locks = LiveLocks.load();
    const KnownSite *Site =
        Locks ? Locks->at(Locks->find(Address)).Site.load() : nullptr;
    if (Version % 2 == 0 && LockTableVersion.load() == Version)
      return Site;
  }
}

/// Returns an index with room for one more lock, or null at the memory limit.
static LockIndex *lockIndexWithRoom() {
  LockIndex *Locks = LiveLocks.load();
  if (Locks && Locks->Size <= Locks->Mask / 2)
    return Locks;
  uint64_t Slots = Locks ? 2 * (Locks->Mask + 1) : 64;
  size_t Bytes = sizeof(LockIndex) + Slots * sizeof(LockEntry);
  auto *Grown = static_cast<LockIndex *>(allocate(Bytes, Priority::Low));
  if (!Grown)
    return nullptr;
  Grown->Mask = Slots - 1;
  for (uint64_t I = 0; Locks && I <= Locks->Mask; ++I)
    if (uint64_t Address = Locks->at(I).Address.load()) {
      Grown->at(Grown->find(Address)).set(Address, Locks->at(I).Site.load());
      ++Grown->Size;
    }
  LiveLocks.store(Grown);
  return Grown;
}

void addLock(uint64_t Address, const KnownSite &Site) {
  LockTableWriter Exclusive;
  LockIndex *Locks = lockIndexWithRoom();
  if (!Locks)
    return addCaveat(CaveatCode::LockNamesLost);
  LockEntry &Slot = Locks->at(Locks->find(Address));
  Locks->Size += !Slot.Address.load();
  Slot.set(Address, &Site);
}

void removeLock(uint64_t Address) {
  LockTableWriter Exclusive;
  LockIndex *Locks = LiveLocks.load();
  uint64_t Hole = Locks ? Locks->find(Address) : 0;
  if (!Locks || !Locks->at(Hole).Address.load())
    return;
  // Later entries move back into the hole, so that no search ends early and no
  // tombstone is needed.
  for (uint64_t Index = Hole + 1, Later;
       (Later = Locks->at(Index).Address.load()); ++Index) {
    if (((Index - mixBits(Later)) & Locks->Mask) >= Index - Hole) {
      Locks->at(Hole).set(Later, Locks->at(Index).Site.load());
      Hole = Index;
    }
  }
  Locks->at(Hole).set(0, nullptr);
  --Locks->Size;
}

void resetLockTableInChild() {
  LockTableVersion.add(LockTableVersion.load() % 2);
}

} // namespace cygnet::runtime
