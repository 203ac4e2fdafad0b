//===- EdgePools.cpp - The arrays in which rows overlap -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/EdgePools.h"

#include "host/base/System.h"

namespace cygnet::runtime {

using layout::Edge;
using layout::EndOfPrefetchedEdges;
using layout::RowLength;

namespace {

struct RowHistory {
  Shared<Node *> Owner;
  /// The row that the same node had before, which may be in no pool.
  Edge *Previous;
};

} // namespace

/// A RowHistory follows this header for each place where a row can start.
struct EdgePool {
  /// The array has an edge for each place where a row can start, then the rest
  /// of the last row, and then the edges that the last row's probes prefetch.
  Edge *Edges;
  uint64_t RowStarts;
  Shared<uint64_t> NextRowStart;
  /// The pools of all trees are in one list, with those from before a fork.
  EdgePool *Older;

  RowHistory &historyAt(uint64_t Start) {
    return reinterpret_cast<RowHistory *>(this + 1)[Start];
  }
};

static Shared<EdgePool *> NewestPool;

static constexpr size_t bytesOfEdges(uint64_t RowStarts) {
  return (RowStarts + EndOfPrefetchedEdges) * sizeof(Edge);
}

bool PlaceSet::areFreeIn(const Edge *Row) const {
  for (uint64_t Used = UsedWords; Used; Used &= Used - 1) {
    int Index = __builtin_ctzll(Used);
    for (uint64_t Bits = Words[Index]; Bits; Bits &= Bits - 1)
      if (loadProbeField(Row[64 * Index + __builtin_ctzll(Bits)].Child))
        return false;
  }
  return true;
}

/// Each pool has twice the rows of the last.
static bool addPool(Tree &Owner, EdgePool *Full) {
  constexpr uint64_t FewestRowStarts = 200;
  constexpr uint64_t MostRowStarts =
      HugePageBytes / sizeof(Edge) - EndOfPrefetchedEdges;
  static_assert(bytesOfEdges(MostRowStarts) == HugePageBytes);
  uint64_t RowStarts =
      Full ? smaller(2 * Full->RowStarts, MostRowStarts) : FewestRowStarts;
  size_t EdgeBytes = bytesOfEdges(RowStarts);
  size_t OwnBytes = sizeof(EdgePool) + RowStarts * sizeof(RowHistory);
  if (!hasRoom(EdgeBytes + OwnBytes, Priority::Cache))
    return false;
  auto *Edges =
      live::appendArray<Edge>(Priority::Cache, EdgeBytes / sizeof(Edge));
  auto *Added = static_cast<EdgePool *>(
      Edges ? allocate(OwnBytes, Priority::Cache) : nullptr);
  if (!Added)
    return false;
  Added->Edges = Edges;
  Added->RowStarts = RowStarts;
  do
    Added->Older = NewestPool.load();
  while (!NewestPool.exchangeIf(Added->Older, Added));
  Owner.Edges.exchangeIf(Full, Added);
  return true;
}

Edge *takeRow(Node &Owner, const PlaceSet &Places) {
  for (;;) {
    EdgePool *Pool = Owner.Owner->Edges.load();
    uint64_t First = Pool ? Pool->NextRowStart.load() : 0, Start = First;
    uint64_t End = Pool ? Pool->RowStarts : 0;
    while (Start < End && !Places.areFreeIn(Pool->Edges + Start))
      ++Start;
    if (Start == End && !addPool(*Owner.Owner, Pool))
      return nullptr;
    if (Start == End || !Pool->NextRowStart.exchangeIf(First, Start + 1))
      continue;
    Edge *Row = Pool->Edges + Start, *Previous = Owner.Row.load();
    Pool->historyAt(Start).Previous = Previous;
    Pool->historyAt(Start).Owner.store(&Owner);
    Row->RowDepth = Previous->RowDepth;
    storeProbeField(Row->RowOwner, &Owner);
    return Row;
  }
}

static RowHistory *findHistory(const Edge *Row) {
  for (EdgePool *Pool = NewestPool.load(); Pool; Pool = Pool->Older)
    if (Row >= Pool->Edges && Row < Pool->Edges + Pool->RowStarts)
      return &Pool->historyAt(Row - Pool->Edges);
  return nullptr;
}

static uint32_t depthOf(const Node &Path) {
  uint32_t Depth = 0;
  for (const Node *Above = Path.Parent; Above; Above = Above->Parent)
    ++Depth;
  return Depth;
}

static void restoreRow(Edge &Row, Node &Owner, uint32_t Depth) {
  storeProbeField(Row.RowDepth, Depth);
  storeProbeField(Row.RowOwner, &Owner);
}

Node *recoverOwner(Edge *Row) {
  RowHistory *History = findHistory(Row);
  Node *Owner = History ? History->Owner.load() : nullptr;
  if (Owner)
    restoreRow(*Row, *Owner, depthOf(*Owner));
  return Owner;
}

/// A running function reads the depth of its rows before a tail call. If a
/// signal handler has forked, a probe may also be about to read an edge's
/// child.
static void restoreRowsAbove(Node &Innermost) {
  uint32_t Depth = depthOf(Innermost);
  for (Node *Path = &Innermost; Path; Path = Path->Parent, --Depth) {
    Edge *Row = Path->Row.load();
    while (RowHistory *History = findHistory(Row)) {
      restoreRow(*Row, *Path, Depth);
      Path->Callees.forEach([&](Node &Callee) {
        Row[layout::placeOf(Callee.Id)].Child = Callee.Row.load();
      });
      Row = History->Previous;
    }
  }
}

void restartPoolsInChild(Node *ForkedAt) {
  // The outer functions of a daemon still have rows from before its first fork.
  constexpr unsigned Generations = 4;
  static Node *ForkPlaces[Generations];
  static unsigned Forks;
  ForkPlaces[Forks++ % Generations] = ForkedAt;
  for (Node *Place : ForkPlaces)
    if (Place)
      restoreRowsAbove(*Place);
}

} // namespace cygnet::runtime
