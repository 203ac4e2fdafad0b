//===- HeapRecords.cpp - From the heap's cells to records -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Writer.h"
#include "host/heap/HeapCells.h"

namespace cygnet::runtime {

using Amounts = live::Account::Amounts;

/// The sums wrap around, since a damaged profile may have any figures.
static void addAmounts(Amounts &Sum, const Amounts &More) {
  constexpr int64_t Amounts::*Fields[] = {
      &Amounts::LiveBytes, &Amounts::LiveBlocks, &Amounts::PeakBytes};
  for (auto Field : Fields)
    Sum.*Field = static_cast<uint64_t>(Sum.*Field) + More.*Field;
}

/// Puts the records of the \p Count paths whose numbers start at \p First.
/// \p Sums is scratch space for those.
static void putBlocks(Writer &Save, const live::Heap &Whole, bool IsAtPeak,
                      uint64_t First, uint64_t Count, Amounts *Sums) {
  Save.forEach<live::Account>([&](const live::Account &Held, auto) {
    if (Held.PathNumber - First < Count)
      addAmounts(Sums[Held.PathNumber - First], Held.amounts(Whole));
  });
  Save.forEach<live::Path>([&](const live::Path &Path, auto Place) {
    if (Path.Number - First >= Count)
      return;
    Amounts &Sum = Sums[Path.Number - First];
    if (Sum.LiveBlocks <= 0 && Sum.PeakBytes <= 0)
      return;
    if (Save.canName(Place))
      Save.Out.put(format::HeldBlocks{
          Save.numberOf(Place), atLeastZero(Sum.LiveBytes),
          atLeastZero(Sum.LiveBlocks),
          atLeastZero(IsAtPeak ? Sum.LiveBytes : Sum.PeakBytes)});
  });
}

static void putAllBlocks(Writer &Save, const live::Heap &Whole) {
  Amounts All{};
  uint64_t PathCount = 0;
  Save.forEach<live::Account>([&](const live::Account &Held, auto) {
    addAmounts(All, Held.amounts(Whole));
    PathCount = larger<uint64_t>(PathCount, Held.PathNumber + uint64_t{1});
  });
  // A peak is noticed only when the heap shrinks again or has grown by much.
  bool IsAtPeak = All.LiveBytes > All.PeakBytes;
  if (void *Sums = mapMemory(PathCount * sizeof(Amounts))) {
    putBlocks(Save, Whole, IsAtPeak, 0, PathCount,
              static_cast<Amounts *>(Sums));
    unmapMemory(Sums, PathCount * sizeof(Amounts));
  } else {
    // The save matters most when the program has run out of memory.
    constexpr uint64_t Step = 4096;
    static Amounts Spare[Step];
    PathCount = smaller<uint64_t>(PathCount, Save.First.PathCount.load() + 1);
    for (uint64_t First = 0; First < PathCount; First += Step) {
      for (Amounts &Cleared : Spare)
        Cleared = {};
      putBlocks(Save, Whole, IsAtPeak, First, Step, Spare);
    }
  }
  uint64_t PeakAtNs = Whole.PeakAtNs.load();
  Save.Out.put(format::Heap{PeakAtNs ? lessOrZero(PeakAtNs, Save.First.StartNs)
                                     : Save.First.Process.WallNs,
                            Whole.PeakResidentBytes, atLeastZero(All.LiveBytes),
                            Whole.HasEnded});
}

void putHeapRecords(Writer &Save) {
  Save.forEach<live::Heap>([&](const live::Heap &Whole, auto) {
    putAllBlocks(Save, Whole);
    for (uint64_t Bin = 0;
         Bin < smaller<uint64_t>(Whole.UsedBins, live::Heap::BinCount); ++Bin)
      if (!Bin || Whole.MostBytes[Bin] != Whole.MostBytes[Bin - 1])
        Save.Out.put(format::HeapSize{Bin * Whole.BinNs / Microsecond,
                                      Whole.MostBytes[Bin]});
  });
  Save.forEach<live::Mapped>([&](const live::Mapped &Sizes, auto) {
    if (Sizes.MostBytes.load() && Save.canName(Sizes.Place))
      Save.Out.put(format::Mapped{Save.numberOf(Sizes.Place),
                                  Sizes.Bytes.load(), Sizes.MostBytes.load()});
  });
}

} // namespace cygnet::runtime
