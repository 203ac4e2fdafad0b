//===- Tree.h - One thread's call tree ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A node's children are in an open-addressed table, of which probes try only
// the first slot. A table grows until its busy children all have theirs.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_H
#define CYGNET_HOST_TREE_H

#include "host/Sites.h"
#include "host/System.h"

namespace cygnet::runtime {

struct Tree;

/// The first cache line is all that a probe touches.
struct alignas(64) Node : layout::NodeHead {
  static constexpr unsigned InlineSlots = 4;
  layout::NodeHead *FirstSlots[InlineSlots];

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
  uint32_t Children;
  uint32_t Misses;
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
};

struct alignas(2 * layout::IdleBit) IdleNode {
  char Offset[layout::IdleBit];
  layout::NodeHead Head;
};
extern IdleNode UnattachedNode, UncollectedNode;

/// What a thread's current node is until its first probe.
inline constexpr layout::NodeHead *Unattached = &UnattachedNode.Head;
/// What it is inside a root's entry that is not collected.
inline constexpr layout::NodeHead *Uncollected = &UncollectedNode.Head;

inline bool isIdle(const layout::NodeHead *Head) {
  return reinterpret_cast<uintptr_t>(Head) & layout::IdleBit;
}

/// Needs Structure held. False at the memory limit.
bool plantTree(Tree &New);

/// The node that a call of \p Site from \p Parent leads to: a child, an
/// ancestor if the call is recursive, or a folded node at the memory limit.
Node &findChild(Node &Parent, const layout::Site &Site);

/// The node in \p Own for the same path as \p Foreign.
Node &copyPath(Tree &Own, Node &Foreign);

/// Null for a plain node, and so for any that stands in for a detailed one.
DetailedNode *detailsOf(Node &Any);

Node *firstNode();
Node *lastNode();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_H
