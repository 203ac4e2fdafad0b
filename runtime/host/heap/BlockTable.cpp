//===- BlockTable.cpp - The owner and the size of each heap block ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/BlockTable.h"
#include <sys/mman.h>

namespace cygnet::runtime {

void BlockTable::start(bool AreBlocksFarApart, bool (*Asked)(size_t)) {
  PlaneMask = AreBlocksFarApart ? 0 : PlaneCount - 1;
  MayReserve = Asked;
}

/// A child that has not yet heard of its fork finds an empty table, and so
/// leaves its parent's figures alone. The fork has less to copy, too.
static void *mapForThisProcess(size_t Bytes) {
  void *Start = mapMemory(Bytes);
  if (Start) {
    kernel(SYS_madvise, Start, Bytes, MADV_WIPEONFORK);
    kernel(SYS_madvise, Start, Bytes, MADV_NOHUGEPAGE);
  }
  return Start;
}

template <typename Level> static Level *findOrMap(Shared<Level *> &Place) {
  if (!Place.load())
    if (void *Added = mapForThisProcess(sizeof(Level));
        !Place.exchangeIf(nullptr, static_cast<Level *>(Added)))
      unmapMemory(Added, sizeof(Level));
  return Place.load();
}

BlockTable::Entry *BlockTable::findOrAddEntry(uintptr_t Address,
                                              LeafSupply &Leaves) {
  constexpr size_t SupplyBytes = 64 * sizeof(Leaf);
  if (Entry *Known = entryAt(Address))
    return Known;
  if (!MayReserve(sizeof(Leaf)))
    return nullptr;
  if (Leaves.Next == Leaves.End) {
    Leaves.Next = static_cast<char *>(mapForThisProcess(SupplyBytes));
    Leaves.End = Leaves.Next ? Leaves.Next + SupplyBytes : nullptr;
  }
  Trunk *All = Leaves.Next ? findOrMap(Root) : nullptr;
  Branch *Part = All ? findOrMap(branchOf(*All, Address)) : nullptr;
  auto *Added = reinterpret_cast<Leaf *>(Leaves.Next);
  if (!Part)
    return nullptr;
  // A page that is first read and then written would fault twice.
  Added->Entries[0].store(0);
  if (leafOf(*Part, Address).exchangeIf(nullptr, Added))
    Leaves.Next += sizeof(Leaf);
  return entryAt(Address);
}

uint64_t BlockTable::readLargeSize(uintptr_t Address) const {
  uint64_t Bytes = 0;
  for (uintptr_t Granule = SizeEntries; Granule; --Granule) {
    const Entry *Digit = entryAt(Address + (Granule << GranuleShift));
    // Another block lies there if this one has been freed unseen.
    if (!Digit || Digit->load() >> OwnerShift)
      return LargeBytes;
    Bytes = Bytes << OwnerShift | Digit->load();
  }
  return Bytes;
}

bool BlockTable::put(uintptr_t Address, Block Added, LeafSupply &Leaves,
                     Block &Replaced) {
  unsigned Count = Added.Bytes < LargeBytes ? 1 : 1 + SizeEntries;
  Entry *Entries[1 + SizeEntries];
  for (unsigned I = 0; I < Count; ++I)
    if (!(Entries[I] = findOrAddEntry(Address + (I << GranuleShift), Leaves)))
      return false;
  if (!(Replaced = read(Entries[0], Address)))
    Replaced = read(Entries[0], Address ^ 16);
  Entries[0]->store(encode(Address, Added));
  for (unsigned I = 1; I < Count; ++I)
    Entries[I]->store(
        bitsOf(Added.Bytes, (I - 1) * OwnerShift, I * OwnerShift));
  return true;
}

void BlockTable::clear() {
  Trunk *All = Root.load();
  if (!All)
    return;
  for (Shared<Branch *> &Place : All->Branches)
    if (Branch *Part = Place.load())
      for (auto &Planes : Part->Leaves)
        for (Shared<Leaf *> &Plane : Planes)
          if (Leaf *Page = Plane.load())
            for (Entry &Cleared : Page->Entries)
              Cleared.store(0);
}

} // namespace cygnet::runtime
