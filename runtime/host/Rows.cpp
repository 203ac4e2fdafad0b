//===- Rows.cpp - The edges that probes find by themselves ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Rows.h"
#include "host/Arena.h"

namespace cygnet::runtime {

using layout::Edge;
using layout::RowLength;

IdleEdges IdleRows;

struct IncomingEdge {
  Edge *Counter;
  IncomingEdge *Next;
};

/// A field is where a thread's rows overlap. This many places can start one.
static constexpr uint64_t FieldStarts = 2 * RowLength;
static constexpr uint64_t FieldBytes = (FieldStarts + RowLength) * sizeof(Edge);
/// Changing a row costs about as much as this many misses.
static constexpr uint32_t MissesPerChange = 32;

bool giveEmptyRow(Node &New) {
  // No key is ever set here, so only the starts take up memory.
  static Edge *Next, *End;
  if (Next == End) {
    Next = static_cast<Edge *>(mapMemory(FieldBytes));
    End = Next ? Next + FieldStarts : nullptr;
  }
  if (!Next)
    return false;
  chargeMemory(sizeof(Edge));
  Next->RowOwner = &New;
  Next->RowDepth = New.Parent ? New.Parent->Row->RowDepth + 1 : 0;
  New.Row = Next++;
  return true;
}

uint64_t countCalls(const Node &Any) {
  uint64_t Calls = readShared(Any.Calls);
  for (IncomingEdge *Each = readShared(Any.Incoming); Each; Each = Each->Next)
    Calls += readShared(Each->Counter->Calls);
  return Calls;
}

static Edge &edgeTo(Edge *Row, const Node &Child) {
  return Row[layout::placeOf(Child.Id)];
}

static bool hasEdge(const Node &Parent, const Node &Child) {
  return edgeTo(Parent.Row, Child).Key == layout::keyOf(Child.Id);
}

static void addEdge(Edge *Row, Node &Child) {
  Edge &New = edgeTo(Row, Child);
  auto *Link = New.Key ? nullptr : create<IncomingEdge>(Need::Optional);
  if (!Link)
    return;
  *Link = {&New, Child.Incoming};
  publish(Child.Incoming, Link);
  New.Child = Child.Row;
  publish(New.Key, layout::keyOf(Child.Id));
  Child.Owner->FieldRoom -= Child.Owner->FieldRoom != 0;
}

template <typename Visitor>
static void forEachEdge(const Node &Parent, Visitor Visit) {
  for (uint64_t I = 0; I <= Parent.Mask; ++I)
    if (Node *Child = Parent.Slots[I]; Child && hasEdge(Parent, *Child))
      Visit(*Child);
}

/// Of some rows with room for \p Wanted, the one that loses the fewest calls.
static Edge *chooseRow(const Node &Parent, const Node &Wanted) {
  static uint64_t Random;
  constexpr int Tries = 32;
  Edge *Best = nullptr;
  uint64_t LeastLost = UINT64_MAX;
  for (int Try = 0; Try < Tries && LeastLost; ++Try) {
    Random = Random * 6364136223846793005ULL + 1442695040888963407ULL;
    Edge *Row = Parent.Owner->Field + (Random >> 32) % FieldStarts;
    if (Row->RowOwner || edgeTo(Row, Wanted).Key)
      continue;
    uint64_t Lost = 0;
    forEachEdge(Parent, [&](Node &Child) {
      Lost += edgeTo(Row, Child).Key ? countCalls(Child) : 0;
    });
    if (Lost < LeastLost) {
      Best = Row;
      LeastLost = Lost;
    }
  }
  return Best;
}

static void moveRow(Node &Parent, Node &Wanted) {
  Tree &Owner = *Parent.Owner;
  ++Parent.RowMoves;
  if (!Owner.FieldRoom) {
    auto *Field = static_cast<Edge *>(allocate(FieldBytes, Need::Optional));
    if (!Field)
      return;
    Owner.Field = Field;
    Owner.FieldRoom = FieldStarts / 4;
  }
  Edge *Row = chooseRow(Parent, Wanted);
  if (!Row)
    return;
  Row->RowDepth = Parent.Row->RowDepth;
  publish(Row->RowOwner, &Parent);
  addEdge(Row, Wanted);
  forEachEdge(Parent, [&](Node &Child) { addEdge(Row, Child); });
  publish(Parent.Row, Row);
  Parent.HasRowInField = true;
  for (IncomingEdge *Each = Parent.Incoming; Each; Each = Each->Next)
    publish(Each->Counter->Child, Row);
}

/// Two children of one node have the same place once in RowLength pairs. No
/// move helps then, so the busier one keeps it.
static bool losesToSibling(const Node &Parent, const Node &Wanted) {
  bool Loses = false;
  forEachEdge(Parent, [&](Node &Child) {
    Loses |= layout::placeOf(Child.Id) == layout::placeOf(Wanted.Id) &&
             countCalls(Child) >= countCalls(Wanted) / 2;
  });
  return Loses;
}

__attribute__((noinline)) static void improveRow(Node &Parent, Node &Wanted) {
  bool IsFree = Parent.HasRowInField && !edgeTo(Parent.Row, Wanted).Key;
  // Each move leaves edges behind, so each takes twice the misses of the last.
  if (!IsFree && Parent.Misses >> Parent.RowMoves < MissesPerChange)
    return;
  Parent.Misses = 0;
  if (!hasRoom(sizeof(IncomingEdge), Need::Optional) || hasEdge(Parent, Wanted))
    return;
  Critical Changing(Structure);
  if (IsFree)
    addEdge(Parent.Row, Wanted);
  else if (losesToSibling(Parent, Wanted))
    ++Parent.RowMoves;
  else
    moveRow(Parent, Wanted);
}

void countMiss(Node &Parent, Node &Child) {
  ++Child.Calls;
  constexpr uint8_t MostMoves = 26;
  // The calls that end up in the Folded node itself are of any function.
  if (++Parent.Misses >= MissesPerChange && Parent.RowMoves < MostMoves &&
      &Child != Child.Owner->Folded)
    improveRow(Parent, Child);
}

} // namespace cygnet::runtime
