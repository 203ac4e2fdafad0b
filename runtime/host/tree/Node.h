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
// Nodes are never freed or moved. Only the tree's thread changes its shape, and
// then holds StructureLock; other threads may read a node once they find it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_NODE_H
#define CYGNET_HOST_TREE_NODE_H

#include "host/tree/SampleCounts.h"
#include "host/tree/Sites.h"

namespace cygnet::runtime {

struct IncomingEdge;
struct Node;
struct Tree;

/// This is held while figures are read for a save, or changed as a whole, so
/// that no file sees a change half made. Counting and sampling go on meanwhile.
extern Mutex FiguresLock;

/// The nodes that calls from one node lead to: its children, and the ancestors
/// that it calls again. It is a hash table with open addressing. Most nodes
/// have few callees, so the first table lies inside the node.
class CalleeTable {
public:
  void initialise() {
    Slots.store(InlineSlots);
    Mask.store(InlineSlotCount - 1);
  }

  /// Gives null if there is no callee with this site id.
  inline Node *find(uint64_t Id) const;

  /// The memory that the next insert() will allocate.
  size_t bytesToGrow() const;
  void insert(Node &Callee, Priority Level) REQUIRES(StructureLock);

  template <typename Visitor> void forEach(Visitor Visit) const {
    for (uint32_t Index = 0; Index <= Mask.load(); ++Index)
      if (Node *Callee = Slots.load()[Index].load())
        Visit(*Callee);
  }

private:
  static constexpr unsigned InlineSlotCount = 2;

  Shared<Shared<Node *> *> Slots;
  Shared<uint32_t> Mask;
  uint32_t Size;
  Shared<Node *> InlineSlots[InlineSlotCount];
};

struct alignas(64) Node {
  // A probe's slow path needs only this first cache line of a callee.
  /// The id of Site.
  uint64_t Id;
  /// The calls that the runtime counted, and no edge of a row.
  Counter SlowCalls;
  CalleeTable Callees;
  /// Only EdgeCache and Context use Row, Incoming and the three bit-fields
  /// about the row.
  Shared<layout::Edge *> Row;
  Shared<IncomingEdge *> Incoming;

  /// These two are null for the top of a tree.
  Node *Parent;
  const KnownSite *Site;
  Tree *Owner;
  /// The next node of the same tree. A node always comes after its parent.
  Shared<Node *> Next;
  /// Probes never stop counting. This is their count when recording last
  /// started or was reset.
  uint64_t BaselineCalls GUARDED_BY(FiguresLock);
  /// The calls that were recorded before that, or in threads that have ended.
  uint64_t FrozenCalls GUARDED_BY(FiguresLock);
  /// Its number in every save of the profile; 0 for the top of a tree.
  uint32_t Number;
  uint32_t MissesSinceRowChanged : 25;
  uint32_t RowMoves : 5;
  /// This is false for a node's first row, which must stay empty.
  uint32_t RowTakesEdges : 1;
  /// Whether no ancestor has the same site.
  uint32_t IsFirstOnPath : 1;

  SampleCounts Samples;

  format::SiteKind kind() const { return Site->Site.Kind; }
  uint8_t flags() const { return Site->Site.Flags; }
};
static_assert(sizeof(Node) == 3 * 64);

/// The counts that only some kinds of node have.
enum class Detail : uint8_t {
  RootEntries,
  LockSets,
  LockTests,
  LockTestsOk,
  BytesToDevice,
  BytesFromDevice,
  Last = BytesFromDevice,
};

/// The node of a root, a lock or a target directive.
struct DetailedNode : Node {
  Counter Details[static_cast<unsigned>(Detail::Last) + 1];
  /// For a lock, the samples that its thread took while it held it.
  SampleCounts SamplesWhileHeld;

  // Only Roots uses these.
  uint64_t EntriesToSkip;
  Node *UncollectedNode;

  Counter &operator[](Detail Kind) {
    return Details[static_cast<unsigned>(Kind)];
  }
};

inline bool hasDetails(const layout::Site &Site) {
  constexpr uint8_t Variants = format::SiteFirstEntry | format::SiteUncollected;
  return (Site.Flags & (format::SiteRoot | Variants)) == format::SiteRoot ||
         format::isTarget(Site.Kind) || format::isLock(Site.Kind);
}

/// Gives null for a plain node, and so for a Folded one that stands in for a
/// detailed one at the memory limit.
inline DetailedNode *detailsOf(Node &Path) {
  return Path.Site && hasDetails(Path.Site->Site)
             ? static_cast<DetailedNode *>(&Path)
             : nullptr;
}

struct Tree {
  /// Its samples are those that fell outside all probed functions or roots.
  Node Top;
  /// Beneath this is a node for each function whose path did not fit in memory.
  /// Each root can have such a node too.
  Node *Folded;
  Node *LastNode GUARDED_BY(StructureLock);
  /// The array in which this tree's rows overlap, and how many more edges it
  /// takes before a new one is started.
  layout::Edge *EdgePool;
  uint64_t EdgePoolRoom;

  /// Calls \p Visit with Top, and then with each node after its parent.
  template <typename Visitor> void forEachNode(Visitor Visit) PASSES_LOCKS_ON {
    for (Node *Path = &Top; Path; Path = Path->Next.load())
      Visit(*Path);
  }
};

inline Node *CalleeTable::find(uint64_t Id) const {
  // The mask comes first, since a signal handler may grow the table in between.
  uint64_t LastSlot = Mask.load();
  Shared<Node *> *Table = Slots.load();
  for (uint64_t Step = 0; Step <= LastSlot; ++Step)
    if (Node *Callee = Table[(Id + Step) & LastSlot].load();
        !Callee || Callee->Id == Id)
      return Callee;
  return nullptr;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_NODE_H
