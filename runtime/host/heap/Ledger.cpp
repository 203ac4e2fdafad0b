//===- Ledger.cpp - One thread's accounts, and the peak of the heap -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/Ledger.h"
#include "host/threads/ThreadLife.h"

namespace cygnet::runtime {

static struct alignas(live::LineBytes) {
  Shared<int64_t> Bytes, PeakBytes;
  /// The peak when the clock was last read.
  Shared<int64_t> TimedPeakBytes;
  /// The largest size since sampleHeapSize last ran.
  Shared<int64_t> RecentMostBytes;
} HeapSize;

void Ledger::insert(live::Account &Added) {
  uint32_t Index = Added.PathNumber;
  while (Slots[Index & IndexMask])
    ++Index;
  Slots[Index & IndexMask] = &Added;
}

live::Account *Ledger::findOrAdd(uint32_t PathNumber) {
  if (live::Account *Known = find(PathNumber))
    return Known;
  if (uint32_t OldCount = Slots ? IndexMask + 1 : 0;
      2 * AccountCount >= OldCount) {
    uint32_t Count = larger(4 * OldCount, 16U);
    live::Account **Old = Slots,
                  **Grown = create<live::Account *>(Priority::Essential, Count);
    if (!Grown)
      return nullptr;
    Slots = Grown;
    IndexMask = Count - 1;
    for (uint32_t Index = 0; Index < OldCount; ++Index)
      if (Old[Index])
        insert(*Old[Index]);
  }
  auto *Added = live::append<live::Account>(Priority::Essential);
  if (!Added)
    return nullptr;
  Added->PathNumber = PathNumber;
  ++AccountCount;
  insert(*live::list(Added));
  return Added;
}

void Ledger::enterEpoch(live::Account &Held) {
  const live::Heap &Whole = *WholeHeap.load();
  if (uint64_t Latest = Whole.EpochOfReset.load(); EpochOfReset != Latest) {
    EpochOfReset = Latest;
    PendingBytes = HeadroomBytes = 0;
  }
  uint64_t Epoch = Whole.Epoch.load();
  if (Held.Epoch.load() < EpochOfReset) {
    Held.LiveBytes.clear();
    Held.LiveBlocks.clear();
  }
  Held.PeakBytes.add(Held.LiveBytes.load() - Held.PeakBytes.load());
  Held.Epoch.store(Epoch);
}

void Ledger::addBlock(live::Account &Held, int64_t Bytes) {
  while (!change(Held, Bytes, 1))
    enterEpoch(Held);
  if (PendingBytes > MostPendingBytes)
    settle();
}

void Ledger::removeBlock(live::Account &Held, int64_t Bytes) {
  if (PendingBytes > HeadroomBytes)
    settle();
  while (!change(Held, -Bytes, -1))
    enterEpoch(Held);
  if (PendingBytes < -MostPendingBytes)
    settle();
}

/// Returns whether \p Most was less than \p Bytes.
static bool raiseTo(Shared<int64_t> &Most, int64_t Bytes) {
  for (int64_t Seen; (Seen = Most.load()) < Bytes;)
    if (Most.exchangeIf(Seen, Bytes))
      return true;
  return false;
}

void Ledger::settle() {
  live::Heap &Whole = *WholeHeap.load();
  if (EpochOfReset != Whole.EpochOfReset.load())
    PendingBytes = 0;
  int64_t Bytes = HeapSize.Bytes.add(PendingBytes) + PendingBytes;
  PendingBytes = 0;
  raiseTo(HeapSize.RecentMostBytes, Bytes);
  if (raiseTo(HeapSize.PeakBytes, Bytes)) {
    Whole.Epoch.add(1);
    // Reading the clock is a system call, so a slightly higher peak keeps the
    // time of the last.
    if (Bytes - Bytes / 256 > HeapSize.TimedPeakBytes.load()) {
      HeapSize.TimedPeakBytes.store(Bytes);
      Whole.PeakAtNs.store(monotonicNs());
    }
  }
  HeadroomBytes =
      threadsSeen() > 1 ? MostPendingBytes : HeapSize.PeakBytes.load() - Bytes;
}

void restartHeapSize() {
  live::Heap &Whole = *WholeHeap.load();
  Whole.EpochOfReset.store(Whole.Epoch.add(1) + 1);
  Whole.PeakAtNs.store(0);
  Whole.BinNs = Millisecond;
  Whole.UsedBins = 0;
  HeapSize.Bytes.store(0);
  HeapSize.PeakBytes.store(0);
  HeapSize.TimedPeakBytes.store(0);
  HeapSize.RecentMostBytes.store(0);
}

void sampleHeapSize() {
  live::Heap &Whole = *WholeHeap.load();
  uint64_t AgeNs = lessOrZero(monotonicNs(), live::own().header().StartNs);
  uint64_t *Most = Whole.MostBytes;
  while (AgeNs / Whole.BinNs >= live::Heap::BinCount) {
    for (uint64_t Bin = 0; Bin < Whole.UsedBins; ++Bin)
      Most[Bin / 2] = Bin % 2 ? larger(Most[Bin / 2], Most[Bin]) : Most[Bin];
    Whole.UsedBins = (Whole.UsedBins + 1) / 2;
    Whole.BinNs *= 2;
  }
  static int64_t LastBytes;
  int64_t Bytes = larger<int64_t>(HeapSize.Bytes.load(), 0);
  uint64_t Current = AgeNs / Whole.BinNs;
  for (uint64_t Unseen = Whole.UsedBins ? LastBytes : 0;
       Whole.UsedBins <= Current;)
    Most[Whole.UsedBins++] = Unseen;
  Most[Current] = larger<int64_t>(
      Most[Current], larger(Bytes, HeapSize.RecentMostBytes.exchange(0)));
  LastBytes = Bytes;
}

} // namespace cygnet::runtime
