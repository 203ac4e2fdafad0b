//===- Tree.h - Growing a call tree ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Recursion must not grow the tree without end, so a call to a function that is
// already on the path can go back to that function's node. It does so only if
// the path loses no function by that. For the calls a > b > a > b > a > c:
//
//   a            is new
//   a b          is new
//   a b a        is new, since going back to the first a would lose b
//   a b          goes back, since a is still on the path
//   a b a        is known
//   a b a c      is new
//
// So a node's path has exactly the functions that are on the real stack, and
// each function's total time is whole.
//
// A call that goes back is counted on a *re-entry*: a child of the caller that
// shares the row of the earlier node. So the thread moves to that node, and yet
// each call is known with its caller. The command adds re-entries to their
// nodes.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_TREE_H
#define CYGNET_HOST_TREE_TREE_H

#include "host/tree/Node.h"

namespace cygnet::runtime {

/// Returns false at the memory limit.
bool plantTree(Tree &Planted, const live::Thread &Owner);

/// The node that a call of \p Site from \p Caller leads to: a child, a
/// re-entry or an ancestor if the call is recursive, or a Folded node or a
/// child of one at the memory limit.
Node &findCallee(Node &Caller, const layout::Site &Site);

/// Finds or adds the annex of \p Path that is of this \p Kind; see Annexes.h.
/// Returns null at the memory limit.
Node *findAnnex(Node &Path, uint8_t Kind);

/// Finds or adds the node in \p Into that has the same path as \p Foreign,
/// which must not be an annex.
Node &copyPath(Tree &Into, Node &Foreign);

/// The ancestor of \p Path that is a child of Top, or Top itself.
Node &outermostNode(Node &Path);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_TREE_H
