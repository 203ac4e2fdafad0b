//===- EdgePools.h - The arrays in which rows overlap ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pools are in the live profile, which a forked child replaces by zeros. So
// the child needs no pass over its parent's tree, however large: each probe
// finds no edge, and its slow path moves the thread to a new tree. What the
// runtime must know of an old row is kept beside the pool, in memory that the
// child inherits.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_EDGEPOOLS_H
#define CYGNET_HOST_TREE_EDGEPOOLS_H

#include "host/tree/Node.h"

namespace cygnet::runtime {

/// The places that one node's callees have in a row.
class PlaceSet {
public:
  void add(const Node &Callee) {
    uint64_t Place = layout::placeOf(Callee.Id);
    Words[Place / 64] |= uint64_t{1} << Place % 64;
    UsedWords |= uint64_t{1} << Place / 64;
  }

  bool areFreeIn(const layout::Edge *Row) const;

private:
  uint64_t Words[layout::RowLength / 64] = {};
  uint64_t UsedWords = 0;
};

/// Gives \p Owner the next row in which all \p Places are free. Returns that
/// row, or null at the memory limit.
layout::Edge *takeRow(Node &Owner, const PlaceSet &Places);

/// The node of a row that a fork has wiped, or null if \p Row is in no pool.
Node *recoverOwner(layout::Edge *Row);

/// Restores the fields of the wiped pools that running functions may still
/// read. \p ForkedAt is the node at which the thread forked, and may be null.
void restartPoolsInChild(Node *ForkedAt);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_EDGEPOOLS_H
