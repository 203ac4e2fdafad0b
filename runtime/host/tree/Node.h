//===- Node.h - One call path of one thread -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each thread has a calling-context tree of its own, so counting needs no lock
// and no atomic instruction. After
//
//   main() { parse(); solve(); solve(); }    solve() { parse(); }
//
// the tree is
//
//   Top -- main 1 -+- parse 1
//                  +- solve 2 -- parse 2
//
// A node's figures are in its cell of the live profile (live/Cells.h).
//
// Nodes are never freed or moved, so any thread may read a node once it finds
// it. A tree grows without a lock: each step is one atomic instruction that
// leaves the tree valid, so a signal handler may grow it in between, or jump
// out. At worst one path then has two nodes, which the command adds up.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_NODE_H
#define CYGNET_HOST_TREE_NODE_H

#include "host/live/Memory.h"
#include "host/tree/Sites.h"

namespace cygnet::runtime {

struct EdgePool;
struct Node;
class OverflowTable;
struct Tree;

/// This is held while figures are read for a save, or changed as a whole, so
/// that no file sees a change half made. Counting and sampling go on meanwhile.
extern Mutex FiguresLock;

/// This is false between cygnet_stop and cygnet_start.
extern Shared<bool> IsRecording;

/// Adds to a count that only the calling thread changes.
inline void record(Counter &Count, uint64_t Amount = 1) {
  if (IsRecording.load())
    Count.add(Amount);
}

/// The nodes that calls from one node lead to: its children, and the ancestors
/// that it calls again. Most nodes have few, so the first two lie inside the
/// node. The rest are in hash tables with open addressing. A full table is not
/// copied; a larger one is put in front of it.
class CalleeTable {
public:
  /// Returns null if there is no callee with this site id.
  inline Node *find(uint64_t Id) const;

  /// The memory that the next insert() will allocate.
  size_t bytesToGrow() const;
  /// Does nothing at the memory limit.
  void insert(Node &Callee, Priority Level);

  template <typename Visitor> void forEach(Visitor Visit) const {
    for (const Shared<Node *> &Slot : FirstSlots)
      if (Node *Callee = Slot.load())
        Visit(*Callee);
    for (Table *Level = Newest.load(); Level; Level = Level->Older)
      for (uint64_t Index = 0; Index < Level->SlotCount; ++Index)
        if (Node *Callee = Level->slot(Index).load())
          Visit(*Callee);
  }

private:
  /// The slots follow this header, and at most half of them are used.
  struct Table {
    Table *Older;
    /// A power of two.
    uint32_t SlotCount;
    /// The insertions that were tried, which may be more than it holds.
    Shared<uint32_t> Claims;

    Shared<Node *> &slot(uint64_t Index) {
      return reinterpret_cast<Shared<Node *> *>(this +
                                                1)[Index & (SlotCount - 1)];
    }
    bool isFull() const { return Claims.load() >= SlotCount / 2; }
  };

  static uint32_t slotsAfter(const Table *Full);
  static size_t bytesAfter(const Table *Full);

  Shared<Node *> FirstSlots[2];
  Shared<Table *> Newest;
};

/// The kind of an annex of counters is the tag of its record. The kind of an
/// annex of samples is this constant plus their SampleRole.
inline constexpr uint8_t FirstSampleAnnex = format::TagLimit;

struct alignas(64) Node {
  // A probe's slow path needs only this first cache line of a callee.
  /// The id of Site, or that of the annex.
  uint64_t Id;
  /// FiguresLock guards its BaselineCalls and FrozenCalls.
  live::Path *Figures;
  CalleeTable Callees;
  /// Only EdgeCache and Context use Row, Owner, and the fields about rows and
  /// edges below.
  Shared<layout::Edge *> Row;
  Tree *Owner;
  /// This is null for the top of a tree.
  Node *Parent;
  /// This is null for the top of a tree, and for an annex.

  const KnownSite *Site;
  /// The next node of the same tree. A node always comes after its parent.
  Shared<Node *> Next;
  /// This is null until the first sample.
  Shared<live::Samples *> Samples;
  /// The feature that makes this kind of node may keep its state here.
  Shared<void *> FeatureState;
  Node *NextActive;
  /// This links a node and its re-entries (Tree.h) in a list.
  Shared<Node *> NextReentry;
  /// The number of misses that must pass before the row is changed again.
  Shared<uint16_t> MissesToWait;
  /// This is 0 for a node's first row, which must stay empty.
  Shared<uint8_t> RowMoves;
  /// This is 0 unless the node is an annex (Annexes.h).
  uint8_t AnnexKind;
  /// The flags of its site and of all its ancestors' sites.
  uint8_t FlagsOnPath;
  /// Whether no ancestor has the same site.
  bool IsFirstOnPath;
  /// Whether a recursive call goes back to it, so that its caller need not be
  /// its Parent.
  Shared<bool> IsReentered;
  Shared<bool> WasCalled;
  /// Whether a function on a fiber may hold this node's row.
  Shared<bool> IsOnFiber;
  /// Whether its row stays empty, so that Context::redirect works.
  bool AlwaysMisses;
  /// Whether the node is in its tree's list of nodes whose edges may count
  /// calls.
  Shared<bool> IsActive;
  /// The number of consecutive starts and stops of recording that have found no
  /// new call of this node.
  uint8_t IdleSwitches GUARDED_BY(FiguresLock);

  Counter &slowCalls() const { return Figures->SlowCalls; }
  /// Only an annex has counters. Counter 0 is kept as the annex's calls.
  unsigned counterCount() const {
    return lessOrZero(
        format::shapeOf(static_cast<format::Tag>(AnnexKind)).FieldCount, 1);
  }
  Counter &counter(unsigned Index) const {
    return static_cast<live::Annex *>(Figures)->counter(Index);
  }
  format::SiteKind kind() const { return Site->Site.Kind; }
  uint8_t flags() const { return Site->Site.Flags; }
};
static_assert(sizeof(Node) == 2 * 64);

inline live::Ref<live::Path> refTo(const Node &Path) {
  return live::refTo(Path.Figures);
}

inline Node *nodeAt(live::Ref<live::Path> Place) {
  return Place ? static_cast<Node *>(live::at(Place)->Node) : nullptr;
}

/// At the memory limit, this counts \p Taken on the Folded node.
void addSample(Node &Path, Sample Taken);

/// Makes room for the samples of \p Path, and returns false if there is none.
bool prepareForSamples(Node &Path);

struct Tree {
  /// Its samples are those that fell outside all probed functions or roots.
  Node Top;
  /// Beneath this is a node for each function whose path did not fit in memory.
  /// Each root can have such a node too.
  Node *Folded;
  /// The last node, or one shortly before it.
  Shared<Node *> RecentNode;
  /// The pool in which this tree's newest rows overlap.
  Shared<EdgePool *> Edges;
  Shared<OverflowTable *> Overflow;
  /// The misses that wanted an edge before this tree had an edge pool.
  Counter EarlyMisses;
  Shared<Node *> FirstActive;

  /// Calls \p Visit with Top, and then with each node after its parent.
  template <typename Visitor> void forEachNode(Visitor Visit) PASSES_LOCKS_ON {
    for (Node *Path = &Top; Path; Path = Path->Next.load())
      Visit(*Path);
  }
};

inline Node *CalleeTable::find(uint64_t Id) const {
  for (const Shared<Node *> &Slot : FirstSlots)
    if (Node *Callee = Slot.load(); !Callee || Callee->Id == Id)
      return Callee;
  for (Table *Level = Newest.load(); Level; Level = Level->Older)
    for (uint64_t Index = Id; Node *Callee = Level->slot(Index).load(); ++Index)
      if (Callee->Id == Id)
        return Callee;
  return nullptr;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_NODE_H
