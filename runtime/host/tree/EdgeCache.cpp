//===- EdgeCache.cpp - The edges that probes find by themselves -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/EdgeCache.h"
#include "host/base/Random.h"
#include "host/base/System.h"
#include <assert.h>

namespace cygnet::runtime {

using layout::Edge;
using layout::RowLength;

OwnerlessRows EmptyRows;

/// An edge that leads to a node, and so holds some of that node's calls.
struct IncomingEdge {
  Edge *InRow;
  IncomingEdge *Next;
};

/// A row can start at this many places of an edge pool.
static constexpr uint64_t RowStarts = 2 * RowLength;
static constexpr uint64_t PoolBytes = (RowStarts + RowLength) * sizeof(Edge);
/// Changing a row costs about as much as this many misses.
static constexpr uint32_t MissesPerChange = 32;
/// The misses that one more move would need do not fit in their bit-field.
static constexpr uint32_t MostRowMoves = 19;

namespace {
/// Hands out rows that overlap fully, since no key is ever set in them.
struct EmptyRowSupply {
  Edge *Next, *End;

  Edge *take(uintptr_t Misalignment) {
    if (Next == End) {
      auto *Pool = static_cast<char *>(mapMemory(PoolBytes));
      if (!Pool)
        return nullptr;
      Next = reinterpret_cast<Edge *>(Pool + Misalignment);
      End = Next + RowStarts;
    }
    // Only the start of each row is written, so only that takes up memory.
    chargeMemory(sizeof(Edge));
    return Next++;
  }
};
} // namespace

static EmptyRowSupply CollectedRows GUARDED_BY(StructureLock);
static EmptyRowSupply UncollectedRows GUARDED_BY(StructureLock);
static Random RowChoices GUARDED_BY(StructureLock);

bool giveEmptyRow(Node &Added) {
  Edge *Row = Added.Site && (Added.flags() & format::SiteUncollected)
                  ? UncollectedRows.take(layout::UncollectedBit)
                  : CollectedRows.take(0);
  if (!Row)
    return false;
  Row->RowOwner = &Added;
  Row->RowDepth = Added.Parent ? Added.Parent->Row.load()->RowDepth + 1 : 0;
  Added.Row.store(Row);
  return true;
}

uint64_t countCalls(const Node &Path) {
  uint64_t Calls = Path.SlowCalls.load();
  for (IncomingEdge *Link = Path.Incoming.load(); Link; Link = Link->Next)
    Calls += loadProbeField(Link->InRow->Calls);
  return Calls;
}

static Edge &edgeTo(Edge *Row, const Node &Callee) {
  return Row[layout::placeOf(Callee.Id)];
}

static bool hasEdge(const Node &Caller, const Node &Callee) {
  return edgeTo(Caller.Row.load(), Callee).Key == layout::keyOf(Callee.Id);
}

/// Does nothing if the callee's place in \p Row is taken.
static void addEdge(Edge *Row, Node &Callee) REQUIRES(StructureLock) {
  Edge &Added = edgeTo(Row, Callee);
  auto *Link = Added.Key ? nullptr : create<IncomingEdge>(Priority::Normal);
  if (!Link)
    return;
  *Link = {&Added, Callee.Incoming.load()};
  Callee.Incoming.store(Link);
  Added.Child = Callee.Row.load();
  storeProbeField(Added.Key, layout::keyOf(Callee.Id));
  Callee.Owner->EdgePoolRoom -= Callee.Owner->EdgePoolRoom != 0;
}

template <typename Visitor>
static void forEachCachedCallee(const Node &Caller, Visitor Visit) {
  Caller.Callees.forEach([&](Node &Callee) PASSES_LOCKS_ON {
    if (hasEdge(Caller, Callee))
      Visit(Callee);
  });
}

/// Tries some rows that have room for \p Missed, and gives the one in which the
/// other callees lose the fewest calls to collisions.
static Edge *chooseRow(const Node &Caller, const Node &Missed)
    REQUIRES(StructureLock) {
  constexpr int Tries = 32;
  Edge *Best = nullptr;
  uint64_t LeastLost = UINT64_MAX;
  for (int Try = 0; Try < Tries && LeastLost; ++Try) {
    Edge *Row = Caller.Owner->EdgePool + RowChoices.below(RowStarts);
    if (Row->RowOwner || edgeTo(Row, Missed).Key)
      continue;
    uint64_t Lost = 0;
    forEachCachedCallee(Caller, [&](Node &Callee) {
      Lost += edgeTo(Row, Callee).Key ? countCalls(Callee) : 0;
    });
    if (Lost < LeastLost) {
      Best = Row;
      LeastLost = Lost;
    }
  }
  return Best;
}

static void moveRow(Node &Caller, Node &Missed) REQUIRES(StructureLock) {
  Tree &Owner = *Caller.Owner;
  if (!Owner.EdgePoolRoom) {
    auto *Pool = static_cast<Edge *>(allocate(PoolBytes, Priority::Normal));
    if (!Pool)
      return;
    Owner.EdgePool = Pool;
    Owner.EdgePoolRoom = RowStarts / 4;
  }
  Edge *Row = chooseRow(Caller, Missed);
  if (!Row)
    return;
  assert(!(reinterpret_cast<uintptr_t>(Row) & layout::UncollectedBit) &&
         "a row with edges must be one that collects");
  Row->RowDepth = Caller.Row.load()->RowDepth;
  storeProbeField(Row->RowOwner, &Caller);
  addEdge(Row, Missed);
  forEachCachedCallee(Caller, [&](Node &Callee) REQUIRES(StructureLock) {
    addEdge(Row, Callee);
  });
  Caller.Row.store(Row);
  Caller.RowTakesEdges = true;
  for (IncomingEdge *Link = Caller.Incoming.load(); Link; Link = Link->Next)
    storeProbeField(Link->InRow->Child, Row);
}

/// One pair of callees in RowLength has the same place. No move helps then, so
/// the busier one keeps it.
static bool losesToSibling(const Node &Caller, const Node &Missed) {
  bool Loses = false;
  forEachCachedCallee(Caller, [&](Node &Callee) {
    Loses |= layout::placeOf(Callee.Id) == layout::placeOf(Missed.Id) &&
             countCalls(Callee) >= countCalls(Missed) / 2;
  });
  return Loses;
}

__attribute__((noinline)) static void improveRow(Node &Caller, Node &Missed) {
  bool IsPlaceFree =
      Caller.RowTakesEdges && !edgeTo(Caller.Row.load(), Missed).Key;
  // Each move leaves edges behind, so each takes twice the misses of the last.
  uint32_t Misses = Caller.MissesSinceRowChanged;
  if (!IsPlaceFree && Misses >> Caller.RowMoves < MissesPerChange)
    return;
  Caller.MissesSinceRowChanged = 0;
  if (!hasRoom(sizeof(IncomingEdge), Priority::Normal) ||
      hasEdge(Caller, Missed))
    return;
  ScopedLock Changing(StructureLock);
  if (IsPlaceFree)
    return addEdge(Caller.Row.load(), Missed);
  ++Caller.RowMoves;
  if (!losesToSibling(Caller, Missed))
    moveRow(Caller, Missed);
}

void countMiss(Node &Caller, Node &Callee) {
  Callee.SlowCalls.add();
  // The calls that end up in a Folded node itself are of any function, so no
  // probe has that node's key.
  if (++Caller.MissesSinceRowChanged >= MissesPerChange &&
      Caller.RowMoves < MostRowMoves && Callee.Id != firstSite().Site.Id)
    improveRow(Caller, Callee);
}

} // namespace cygnet::runtime
