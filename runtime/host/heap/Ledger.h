//===- Ledger.h - One thread's accounts, and the peak of the heap ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thread changes only accounts of its own, even when it frees another
// thread's block. It *settles* by adding its gain or loss to the heap's size,
// which all threads share. It does so once that passes 32 KiB, so threads
// seldom meet. The size is thus off by up to 32 KiB for each thread, and the
// peak may be noticed at a moment when the heap was 64 KiB smaller for each.
//
// While a process has had only one thread, that thread also settles before the
// first free after a new peak. The peak is then exact.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_LEDGER_H
#define CYGNET_HOST_HEAP_LEDGER_H

#include "host/heap/HeapCells.h"

namespace cygnet::runtime {

/// This is null unless the heap is followed.
inline Shared<live::Heap *> WholeHeap;

/// Zeros are an empty ledger. Only one thread uses it at a time.
class Ledger {
public:
  /// Returns null if this ledger has no account of that path.
  live::Account *find(uint32_t PathNumber) const {
    for (uint32_t Index = PathNumber; Slots; ++Index)
      if (live::Account *Found = Slots[Index & IndexMask];
          !Found || __builtin_expect(Found->PathNumber == PathNumber, true))
        return Found;
    return nullptr;
  }
  /// Returns null at the memory limit.
  live::Account *findOrAdd(uint32_t PathNumber);

  void addBlock(live::Account &Held, int64_t Bytes);
  void removeBlock(live::Account &Held, int64_t Bytes);

  // These two do the same if that needs no call, and return whether they did.

  bool addQuickly(live::Account &Held, int64_t Bytes) {
    return PendingBytes + Bytes <= MostPendingBytes && change(Held, Bytes, 1);
  }
  bool removeQuickly(live::Account &Held, int64_t Bytes) {
    return PendingBytes <= HeadroomBytes &&
           PendingBytes - Bytes >= -MostPendingBytes &&
           change(Held, -Bytes, -1);
  }

  /// Adds the pending bytes to the heap's size, and notes a new peak.
  void settle();

private:
  static constexpr int64_t MostPendingBytes = 32 << 10;

  /// Returns false if the account must first enter the heap's epoch.
  bool change(live::Account &Held, int64_t Bytes, int64_t Blocks) {
    if (Held.Epoch.load() != WholeHeap.load()->Epoch.load())
      return false;
    PendingBytes += Bytes;
    Held.LiveBytes.add(Bytes);
    Held.LiveBlocks.add(Blocks);
    return true;
  }

  void enterEpoch(live::Account &Held);
  void insert(live::Account &Added);

  /// What the thread has gained since it last settled.
  int64_t PendingBytes;
  /// With more pending bytes than these, the heap may be at a new peak.
  int64_t HeadroomBytes;
  uint64_t EpochOfReset;
  /// This is a hash table with open addressing, and is at most half full.
  live::Account **Slots;
  uint32_t IndexMask, AccountCount;
};

/// Sets the heap's size and its peak to 0, and so empties all accounts.
void restartHeapSize();

/// Adds the heap's size since the last call to its timeline.
void sampleHeapSize();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_LEDGER_H
