//===- Node.cpp - One call path of one thread -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Node.h"
#include <assert.h>

namespace cygnet::runtime {

Mutex FiguresLock;

static constexpr size_t CalleeTableGrowth = 4;

static void putInFreeSlot(Shared<Node *> *Slots, uint64_t Mask, Node &Callee) {
  uint64_t Index = Callee.Id;
  while (Slots[Index & Mask].load())
    ++Index;
  Slots[Index & Mask].store(&Callee);
}

size_t CalleeTable::bytesToGrow() const {
  size_t SlotCount = size_t{Mask.load()} + 1;
  return Size < SlotCount - SlotCount / 4
             ? 0
             : CalleeTableGrowth * SlotCount * sizeof(Node *);
}

void CalleeTable::insert(Node &Callee, Priority Level) {
  assert(!find(Callee.Id) && "a site has one callee in each table");
  if (size_t Bytes = bytesToGrow()) {
    auto *Grown = static_cast<Shared<Node *> *>(allocate(Bytes, Level));
    if (!Grown)
      return;
    uint32_t GrownMask = Bytes / sizeof(Node *) - 1;
    forEach([&](Node &Known) { putInFreeSlot(Grown, GrownMask, Known); });
    Slots.store(Grown);
    Mask.store(GrownMask);
  }
  putInFreeSlot(Slots.load(), Mask.load(), Callee);
  ++Size;
}

} // namespace cygnet::runtime
