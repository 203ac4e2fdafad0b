//===- EdgeCache.cpp - The edges that probes find by themselves -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/EdgeCache.h"
#include "host/base/System.h"
#include "host/tree/EdgePools.h"
#include "host/tree/OverflowEdges.h"
#include <assert.h>

namespace cygnet::runtime {

using layout::Edge;
using layout::RowLength;

OwnerlessRows EmptyRows;

/// These rows overlap fully, since no key is ever set in them.
static BumpAllocator CollectedRows((RowLength + 1) * sizeof(Edge));
static BumpAllocator UncollectedRows((RowLength + 1) * sizeof(Edge));

bool giveEmptyRow(Node &Added) {
  bool Collects = !Added.Site || !(Added.flags() & format::SiteUncollected);
  char *Start = (Collects ? CollectedRows : UncollectedRows).take(sizeof(Edge));
  if (!Start)
    return false;
  chargeMemory(sizeof(Edge));
  auto *Row =
      reinterpret_cast<Edge *>(Start + (Collects ? 0 : layout::UncollectedBit));
  Row->RowDepth = Added.Parent ? Added.Parent->Row.load()->RowDepth + 1 : 0;
  // This needs a release store, since a probe publishes the row to other
  // threads without any memory ordering.
  storeProbeField(Row->RowOwner, &Added);
  Added.Row.store(Row);
  return true;
}

void restartEmptyRowsInChild() {
  CollectedRows.restartInChild();
  UncollectedRows.restartInChild();
}

template <typename Visitor>
static void forEachIncomingEdge(const Node &Callee, Visitor Visit) {
  live::own().forEachEdgeTo(*Callee.Figures, Visit);
}

uint64_t countEdgeCalls(const Node &Path) {
  return live::own().edgeCalls(*Path.Figures);
}

static void listAsActive(Node &Path) {
  do
    Path.NextActive = Path.Owner->FirstActive.load();
  while (!Path.Owner->FirstActive.exchangeIf(Path.NextActive, &Path));
}

/// This sets the key before the flag, and keepEdgesIf clears the flag before
/// the keys. So however they interleave, a node with an open edge is listed.
static void openEdge(Edge &Call, Node &Callee) {
  storeProbeField(Call.Key, layout::keyOf(Callee.Id));
  if (!Callee.IsActive.exchange(true))
    listAsActive(Callee);
}

static void closeEdgesTo(const Node &Callee) {
  forEachIncomingEdge(Callee, [](Edge &Call) { storeProbeField(Call.Key, 0); });
}

void closeEdgesFrom(const Node &Caller) {
  Caller.Callees.forEach(closeEdgesTo);
}

void keepEdgesIf(Tree &Owner, bool (*StaysActive)(Node &Path)) {
  for (Node *Next = Owner.FirstActive.exchange(nullptr); Next;) {
    Node &Path = *Next;
    Next = Path.NextActive;
    if (StaysActive(Path)) {
      listAsActive(Path);
      continue;
    }
    Path.IsActive.exchange(false);
    closeEdgesTo(Path);
  }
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

/// Returns false at the memory limit.
static bool noteIncomingEdge(Node &Callee, Edge &Call) {
  live::Path &Figures = *Callee.Figures;
  if (Figures.FirstEdge.exchangeIf({}, live::refTo(&Call)))
    return true;
  auto *Link = live::appendArray<live::EdgeLink>(Priority::Cache, 1);
  if (!Link)
    return false;
  Link->Edge = live::refTo(&Call);
  do
    Link->Older = Figures.MoreEdges.load();
  while (!Figures.MoreEdges.exchangeIf(Link->Older, live::refTo(Link)));
  return true;
}

/// Returns false if \p Added is taken. Setting the child claims it, and setting
/// the key lets probes use it.
static bool addEdge(Edge &Added, Node &Callee) {
  if (!claimProbeField(Added.Child, Callee.Row.load()) ||
      !noteIncomingEdge(Callee, Added))
    return false;
  openEdge(Added, Callee);
  return true;
}

/// Returns false unless \p Closed is a closed edge to \p Callee.
static bool reopenEdge(Edge &Closed, Node &Callee) {
  bool LeadsToCallee = false;
  if (!loadProbeField(Closed.Key))
    forEachIncomingEdge(Callee,
                        [&](Edge &Call) { LeadsToCallee |= &Call == &Closed; });
  if (LeadsToCallee)
    openEdge(Closed, Callee);
  return LeadsToCallee;
}

static void redirectIncomingEdges(Node &Callee) {
  for (Node *Entry = &Callee; Entry; Entry = Entry->NextReentry.load()) {
    if (Entry != &Callee)
      Entry->Row.store(Callee.Row.load());
    forEachIncomingEdge(*Entry, [&](Edge &Call) {
      storeProbeField(Call.Child, Callee.Row.load());
    });
  }
}

/// Moves \p Caller to a row with room for its callees. If two callees have the
/// same place, \p Missed wins it, or else the callee that had the edge in the
/// old row. Returns false at the memory limit.
static bool moveRow(Node &Caller, Node &Missed) {
  PlaceSet Places;
  Places.add(Missed);
  Caller.Callees.forEach([&](Node &Callee) { Places.add(Callee); });
  Edge *Old = Caller.Row.load(), *Row = takeRow(Caller, Places);
  if (!Row)
    return false;
  assert(!(reinterpret_cast<uintptr_t>(Row) & layout::UncollectedBit) &&
         "a row with edges must be one that collects");
  addEdge(edgeTo(Row, Missed), Missed);
  constexpr bool InTurn[] = {true, false};
  for (bool HadEdge : InTurn)
    Caller.Callees.forEach([&](Node &Callee) {
      if (hasEdge(Old, Callee) == HadEdge && canHaveEdge(Callee))
        addEdge(edgeTo(Row, Callee), Callee);
    });
  Caller.Row.store(Row);
  redirectIncomingEdges(Caller);
  return true;
}

static uint64_t roughCalls(const Node &Path) {
  return Path.slowCalls().load() + countEdgeCalls(Path);
}

/// Two callees collide on one place with a chance of 1 in RowLength. No move
/// helps then, so the busier callee keeps the place.
static bool losesToSibling(const Node &Caller, const Node &Missed) {
  const Edge *Child = loadProbeField(edgeTo(Caller.Row.load(), Missed).Child);
  const auto *Reached =
      static_cast<Node *>(Child ? loadProbeField(Child->RowOwner) : nullptr);
  const Node *Holder = Reached ? Caller.Callees.find(Reached->Id) : nullptr;
  // An edge of an overlapping row has another place in that row.
  return Holder && Holder != &Missed &&
         layout::placeOf(Holder->Id) == layout::placeOf(Missed.Id) &&
         roughCalls(*Holder) >= roughCalls(Missed) / 2;
}

static void openOverflowEdge(Node &Caller, Node &Callee) {
  if (Edge *Call = OverflowTable::findPlace(Caller, Callee);
      Call && !reopenEdge(*Call, Callee))
    addEdge(*Call, Callee);
}

__attribute__((noinline)) static void improveRow(Node &Caller, Node &Missed) {
  Edge *Row = Caller.Row.load();
  // The probe came through an old row, which a racing change left in an edge.
  if (hasEdge(Row, Missed))
    return redirectIncomingEdges(Caller);
  unsigned Moves = Caller.RowMoves.load();
  bool HasRoom = hasRoom(live::LineBytes, Priority::Cache);
  if (HasRoom && Moves && addEdge(edgeTo(Row, Missed), Missed))
    return;
  bool HasMoved = HasRoom && moveRow(Caller, Missed);
  if (HasMoved && Moves < UINT8_MAX)
    Caller.RowMoves.store(Moves + 1);
  // Each move leaves edges behind, so each waits for more misses than the last.
  Caller.MissesToWait.store(
      HasMoved ? smaller<unsigned>(16 * Moves * Moves, UINT16_MAX) : 1024);
}

void countMiss(Node &Caller, Node &Callee, uint64_t Calls, bool MayUseRow) {
  // A thread that makes only a few calls is spared the memory of a pool.
  constexpr uint64_t MissesBeforeFirstPool = 256;
  record(Callee.slowCalls(), Calls);
  // Testing the count first spares most misses a load from the node's second
  // cache line.
  if (Callee.slowCalls().load() <= Calls && !Callee.WasCalled.load())
    return Callee.WasCalled.store(true);
  if (!canHaveEdge(Callee) ||
      (MayUseRow && reopenEdge(edgeTo(Caller.Row.load(), Callee), Callee)))
    return;
  // An overflow edge is for good, so the callee first gets a chance to become
  // the busier one.
  constexpr uint64_t CallsBeforeOverflow = 32;
  if (!MayUseRow || losesToSibling(Caller, Callee)) {
    if (Callee.slowCalls().load() >= CallsBeforeOverflow)
      openOverflowEdge(Caller, Callee);
    return;
  }
  if (uint16_t Wait = Caller.MissesToWait.load())
    return Caller.MissesToWait.store(Wait - 1);
  Tree &Owner = *Caller.Owner;
  if (Owner.EarlyMisses.load() < MissesBeforeFirstPool)
    return Owner.EarlyMisses.add();
  improveRow(Caller, Callee);
}

} // namespace cygnet::runtime
