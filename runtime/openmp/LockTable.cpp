//===- LockTable.cpp - Where each live lock was initialised ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/LockTable.h"
#include "host/Arena.h"

namespace cygnet::runtime {

namespace {
struct LockEntry {
  /// 0 in an empty slot.
  uint64_t Address;
  const KnownSite *Where;
};

struct LockIndex {
  uint64_t Mask;
  uint64_t Size;
  LockEntry &at(uint64_t Index) {
    return reinterpret_cast<LockEntry *>(this + 1)[Index & Mask];
  }

  static uint64_t home(uint64_t Address) {
    return Address * 0x9e3779b97f4a7c15 >> 32;
  }
  /// The slot of \p Address, or the empty one where it would go.
  uint64_t find(uint64_t Address) {
    uint64_t Index = home(Address);
    for (uint64_t Seen;
         (Seen = readShared(at(Index).Address)) && Seen != Address;)
      ++Index;
    return Index;
  }
};

alignas(64) uint64_t LocksVersion;
LockIndex *Locks;

struct Writing {
  Writing() {
    for (unsigned Tries = 0;; backOff(Tries++))
      if (uint64_t Seen = readShared(LocksVersion) & ~uint64_t{1};
          exchangeIf(LocksVersion, Seen, Seen + 1))
        return;
  }
  ~Writing() { publish(LocksVersion, LocksVersion + 1); }
};
} // namespace

static void setEntry(LockEntry &Slot, LockEntry New) {
  publish(Slot.Where, New.Where);
  publish(Slot.Address, New.Address);
}

const KnownSite *findLock(uint64_t Address) {
  for (unsigned Tries = 0;; backOff(Tries++)) {
    uint64_t Before = readShared(LocksVersion);
    LockIndex *Index = readShared(Locks);
    const KnownSite *Where =
        Index ? readShared(Index->at(Index->find(Address)).Where) : nullptr;
    if (Before % 2 == 0 && readShared(LocksVersion) == Before)
      return Where;
  }
}

static bool growLocks() {
  uint64_t Slots = Locks ? 2 * (Locks->Mask + 1) : 64;
  size_t Bytes = sizeof(LockIndex) + Slots * sizeof(LockEntry);
  if (!hasRoom(Bytes, Need::Optional))
    return false;
  Critical Changing(Structure);
  auto *Grown = static_cast<LockIndex *>(allocate(Bytes, Need::Optional));
  if (!Grown)
    return false;
  Grown->Mask = Slots - 1;
  for (uint64_t I = 0; Locks && I <= Locks->Mask; ++I)
    if (LockEntry Old = Locks->at(I); Old.Address) {
      Grown->at(Grown->find(Old.Address)) = Old;
      ++Grown->Size;
    }
  publish(Locks, Grown);
  return true;
}

void addLock(uint64_t Address, const KnownSite &Where) {
  Writing Exclusive;
  if ((!Locks || Locks->Size > Locks->Mask / 2) && !growLocks())
    return;
  LockEntry &Slot = Locks->at(Locks->find(Address));
  Locks->Size += !Slot.Address;
  setEntry(Slot, {Address, &Where});
}

void removeLock(uint64_t Address) {
  Writing Exclusive;
  uint64_t Hole = Locks ? Locks->find(Address) : 0;
  if (!Locks || !Locks->at(Hole).Address)
    return;
  // Later entries move back, so that no search ends early and no grave is left.
  for (uint64_t Index = Hole + 1; Locks->at(Index).Address; ++Index) {
    uint64_t Home = LockIndex::home(Locks->at(Index).Address);
    if (((Index - Home) & Locks->Mask) >= Index - Hole) {
      setEntry(Locks->at(Hole), Locks->at(Index));
      Hole = Index;
    }
  }
  setEntry(Locks->at(Hole), {});
  --Locks->Size;
}

void unlockLockTable() { LocksVersion += LocksVersion % 2; }

} // namespace cygnet::runtime
