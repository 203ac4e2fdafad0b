//===- EdgeCache.cpp - The edges that probes find by themselves -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/EdgeCache.h"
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

/// Its edges follow it: one for each place where a row can start, and then the
/// rest of the last row.
struct alignas(64) EdgePool {
  uint64_t RowStarts;
  Shared<uint64_t> NextRowStart;

  Edge *rowAt(uint64_t Start) {
    return reinterpret_cast<Edge *>(this + 1) + Start;
  }
};

/// These rows overlap fully, since no key is ever set in them.
static BumpAllocator CollectedRows((RowLength + 1) * sizeof(Edge));
static BumpAllocator UncollectedRows((RowLength + 1) * sizeof(Edge));
static Shared<uint64_t> AllPoolsBytes;

bool giveEmptyRow(Node &Added) {
  bool Collects = !Added.Site || !(Added.flags() & format::SiteUncollected);
  char *Start = (Collects ? CollectedRows : UncollectedRows).take(sizeof(Edge));
  if (!Start)
    return false;
  chargeMemory(sizeof(Edge));
  auto *Row =
      reinterpret_cast<Edge *>(Start + (Collects ? 0 : layout::UncollectedBit));
  Row->RowOwner = &Added;
  Row->RowDepth = Added.Parent ? Added.Parent->Row.load()->RowDepth + 1 : 0;
  Added.Row.store(Row);
  return true;
}

template <typename Visitor>
static void forEachIncomingEdge(const Node &Callee, Visitor Visit) {
  if (Edge *First = Callee.FirstIncoming.load())
    Visit(*First);
  for (IncomingEdge *Link = Callee.MoreIncoming.load(); Link; Link = Link->Next)
    Visit(*Link->InRow);
}

uint64_t countCalls(const Node &Path) {
  uint64_t Calls = Path.SlowCalls.load();
  forEachIncomingEdge(Path,
                      [&](Edge &Call) { Calls += loadProbeField(Call.Calls); });
  return Calls;
}

static Edge &edgeTo(Edge *Row, const Node &Callee) {
  return Row[layout::placeOf(Callee.Id)];
}

static bool hasEdge(Edge *Row, const Node &Callee) {
  return loadProbeField(edgeTo(Row, Callee).Key) == layout::keyOf(Callee.Id);
}

/// The calls that end up in a Folded node itself are of any function, so no
/// probe has that node's key.
static bool canHaveEdge(const Node &Callee) {
  return Callee.Id != firstSite().Site.Id;
}

/// False at the memory limit.
static bool noteIncomingEdge(Node &Callee, Edge &Call) {
  if (Callee.FirstIncoming.exchangeIf(nullptr, &Call))
    return true;
  auto *Link = create<IncomingEdge>(Priority::Normal);
  if (!Link)
    return false;
  Link->InRow = &Call;
  do
    Link->Next = Callee.MoreIncoming.load();
  while (!Callee.MoreIncoming.exchangeIf(Link->Next, Link));
  return true;
}

/// False if the callee's place in \p Row is taken. Setting the child claims the
/// place, and setting the key lets probes use it.
static bool addEdge(Edge *Row, Node &Callee) {
  Edge &Added = edgeTo(Row, Callee);
  if (!claimProbeField(Added.Child, Callee.Row.load()) ||
      !noteIncomingEdge(Callee, Added))
    return false;
  storeProbeField(Added.Key, layout::keyOf(Callee.Id));
  return true;
}

static void redirectIncomingEdges(Node &Callee) {
  forEachIncomingEdge(Callee, [&](Edge &Call) {
    storeProbeField(Call.Child, Callee.Row.load());
  });
}

namespace {
/// The places that one node's callees have in a row.
class PlaceSet {
public:
  void add(const Node &Callee) {
    uint64_t Place = layout::placeOf(Callee.Id);
    Words[Place / 64] |= uint64_t{1} << Place % 64;
    UsedWords |= uint64_t{1} << Place / 64;
  }

  bool areFreeIn(const Edge *Row) const {
    for (uint64_t Used = UsedWords; Used; Used &= Used - 1) {
      int Index = __builtin_ctzll(Used);
      for (uint64_t Bits = Words[Index]; Bits; Bits &= Bits - 1)
        if (loadProbeField(Row[64 * Index + __builtin_ctzll(Bits)].Child))
          return false;
    }
    return true;
  }

private:
  uint64_t Words[RowLength / 64] = {};
  uint64_t UsedWords = 0;
};
} // namespace

/// Each pool has twice the rows of the last. All pools together keep to a
/// quarter of the memory limit, since paths matter more than speed.
static bool addPool(Tree &Owner, EdgePool *Full) {
  constexpr uint64_t FewestRowStarts = 256, MostRowStarts = 64 << 10;
  uint64_t RowStarts =
      Full ? smaller(2 * Full->RowStarts, MostRowStarts) : FewestRowStarts;
  size_t Bytes = sizeof(EdgePool) + (RowStarts + RowLength) * sizeof(Edge);
  if (AllPoolsBytes.load() + Bytes > memoryLimit() / 4)
    return false;
  auto *Added = static_cast<EdgePool *>(allocate(Bytes, Priority::Normal));
  if (!Added)
    return false;
  AllPoolsBytes.add(Bytes);
  Added->RowStarts = RowStarts;
  Owner.Edges.exchangeIf(Full, Added);
  return true;
}

/// Gives the next row in which all \p Places are free, or null at the limit.
static Edge *takeRow(Tree &Owner, const PlaceSet &Places) {
  for (;;) {
    EdgePool *Pool = Owner.Edges.load();
    uint64_t First = Pool ? Pool->NextRowStart.load() : 0, Start = First;
    uint64_t End = Pool ? Pool->RowStarts : 0;
    while (Start < End && !Places.areFreeIn(Pool->rowAt(Start)))
      ++Start;
    if (Start == End && !addPool(Owner, Pool))
      return nullptr;
    if (Start < End && Pool->NextRowStart.exchangeIf(First, Start + 1))
      return Pool->rowAt(Start);
  }
}

/// Where two callees have the same place, \p Missed gets it, and otherwise the
/// one that had it. False at the memory limit.
static bool moveRow(Node &Caller, Node &Missed) {
  PlaceSet Places;
  Places.add(Missed);
  Caller.Callees.forEach([&](Node &Callee) { Places.add(Callee); });
  Edge *Old = Caller.Row.load(), *Row = takeRow(*Caller.Owner, Places);
  if (!Row)
    return false;
  assert(!(reinterpret_cast<uintptr_t>(Row) & layout::UncollectedBit) &&
         "a row with edges must be one that collects");
  Row->RowDepth = Old->RowDepth;
  storeProbeField(Row->RowOwner, &Caller);
  addEdge(Row, Missed);
  constexpr bool InTurn[] = {true, false};
  for (bool HadEdge : InTurn)
    Caller.Callees.forEach([&](Node &Callee) {
      if (hasEdge(Old, Callee) == HadEdge && canHaveEdge(Callee))
        addEdge(Row, Callee);
    });
  Caller.Row.store(Row);
  redirectIncomingEdges(Caller);
  return true;
}

/// One pair of callees in RowLength has the same place. No move helps then, so
/// the busier one keeps it.
static bool losesToSibling(const Node &Caller, const Node &Missed) {
  bool Loses = false;
  Caller.Callees.forEach([&](Node &Callee) {
    Loses |= layout::placeOf(Callee.Id) == layout::placeOf(Missed.Id) &&
             hasEdge(Caller.Row.load(), Callee) &&
             countCalls(Callee) >= countCalls(Missed) / 2;
  });
  return Loses;
}

__attribute__((noinline)) static void improveRow(Node &Caller, Node &Missed) {
  Edge *Row = Caller.Row.load();
  // The probe came through an old row, which a racing change left in an edge.
  if (hasEdge(Row, Missed))
    return redirectIncomingEdges(Caller);
  unsigned Moves = Caller.RowMoves.load();
  bool HasRoom = hasRoom(sizeof(IncomingEdge), Priority::Normal);
  if (HasRoom && Moves && addEdge(Row, Missed))
    return;
  bool HasMoved = HasRoom && !(Moves && losesToSibling(Caller, Missed)) &&
                  moveRow(Caller, Missed);
  if (HasMoved && Moves < UINT8_MAX)
    Caller.RowMoves.store(Moves + 1);
  // Each move leaves edges behind, so each waits for more misses than the last.
  Caller.MissesToWait.store(
      HasMoved ? smaller<unsigned>(16 * Moves * Moves, UINT16_MAX) : 1024);
}

void countMiss(Node &Caller, Node &Callee) {
  // A thread that makes only a few calls is spared the memory of a pool.
  constexpr uint64_t MissesBeforeFirstPool = 256;
  Callee.SlowCalls.add();
  if (Callee.SlowCalls.load() == 1 || !canHaveEdge(Callee))
    return;
  if (uint16_t Wait = Caller.MissesToWait.load())
    return Caller.MissesToWait.store(Wait - 1);
  Tree &Owner = *Caller.Owner;
  if (Owner.EarlyMisses.load() < MissesBeforeFirstPool)
    return Owner.EarlyMisses.add();
  improveRow(Caller, Callee);
}

} // namespace cygnet::runtime
