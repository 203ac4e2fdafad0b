//===- Tree.h - One thread's call tree ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes see only the rows of Rows.h. What they miss there is found here, in
// each node's table of children.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_H
#define CYGNET_HOST_TREE_H

#include "host/Sites.h"
#include "host/System.h"

namespace cygnet::runtime {

struct Tree;

struct alignas(64) Node {
  static constexpr unsigned InlineSlots = 2;

  uint64_t Id;
  /// Those that no edge of a row counted.
  uint64_t Calls;
  /// The children, and the ancestors that it calls again: open addressing.
  Node **Slots;
  uint32_t Mask;
  uint32_t Children;
  Node *FirstSlots[InlineSlots];
  layout::Edge *Row;
  /// The edges of rows that lead here.
  struct IncomingEdge *Incoming;

  /// Null for the top of a tree.
  Node *Parent;
  const KnownSite *Where;
  /// The next of all threads' nodes, in the order of their creation.
  Node *Next;
  Tree *Owner;
  /// Probes never stop counting. This is the count to take away while the
  /// profile is recording, and the count to report while it is stopped.
  uint64_t CallsMark;
  uint64_t SelfNs;
  uint32_t Samples;
  /// Its number in the file being written; 0 for the top of a tree.
  uint32_t Number;
  /// Since its row last changed.
  uint32_t Misses;
  uint8_t RowMoves;
  bool HasRowInField;
};

/// A node for a root, a lock or a target directive.
struct DetailedNode : Node {
  /// Root entries to go until the next is collected.
  uint64_t Countdown;
  struct Details {
    uint64_t Entries;
    uint64_t Sets;
    uint64_t Tests;
    uint64_t TestsOk;
    uint64_t HeldNs;
    uint64_t BytesToDevice;
    uint64_t BytesFromDevice;
  } Counts;
};

struct Tree {
  Node Top;
  /// Beneath it is one node per function whose path did not fit in memory.
  Node *Folded;
  /// Where new rows go, and how many more edges that takes.
  layout::Edge *Field;
  uint64_t FieldRoom;
};

/// Needs Structure held. False at the memory limit.
bool plantTree(Tree &New);

/// The node that a call of \p Site from \p Parent leads to: a child, an
/// ancestor if the call is recursive, or a folded node at the memory limit.
Node &findChild(Node &Parent, const layout::Site &Site);

/// Null if \p Parent has no such child yet.
Node *lookUpChild(const Node &Parent, uint64_t Id);

/// The node in \p Own for the same path as \p Foreign.
Node &copyPath(Tree &Own, Node &Foreign);

/// Null for a plain node, and so for any that stands in for a detailed one.
DetailedNode *detailsOf(Node &Any);

Node *firstNode();
Node *lastNode();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_H
