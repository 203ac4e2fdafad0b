//===- OverflowEdges.cpp - Edges that have no place in a row --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/OverflowEdges.h"

namespace cygnet::runtime {

__thread const OverflowTable *CallersOverflow;

OverflowTable *OverflowTable::createAfter(const OverflowTable *Full) {
  static_assert(offsetof(OverflowTable, Edges) == 0 &&
                    offsetof(OverflowTable, Mask) == 8 && sizeof(Node) == 128,
                "the stubs in assembly rely on these");
  uint64_t Count = Full ? 4 * (Full->Mask + 1) : 64;
  auto *Edges = live::appendArray<layout::Edge>(Priority::Cache, Count + 1);
  auto *Added = Edges ? create<OverflowTable>(Priority::Cache) : nullptr;
  if (Added) {
    Added->Edges = Edges;
    Added->Mask = Count - 1;
  }
  return Added;
}

layout::Edge *OverflowTable::findPlace(Node &Caller, const Node &Callee) {
  Shared<OverflowTable *> &Newest = Caller.Owner->Overflow;
  OverflowTable *Table = Newest.load();
  if (!Table || Table->Claims.load() > Table->Mask / 2) {
    if (!(Table = createAfter(Table)))
      return nullptr;
    Newest.store(Table);
  }
  CallersOverflow = Table;
  for (uint64_t Index = startOf(&Caller, Callee.Id);; ++Index) {
    layout::Edge &Call = Table->Edges[Index & Table->Mask];
    const layout::Edge *Child = loadProbeField(Call.Child);
    if (!Child && claimProbeField<void>(Call.RowOwner, &Caller))
      return Table->Claims.add(1), &Call;
    if (loadProbeField(Call.RowOwner) == &Caller &&
        (!Child || loadProbeField(Child->RowOwner) == &Callee))
      return &Call;
  }
}

} // namespace cygnet::runtime
