//===- Rows.h - The edges that probes find by themselves ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A node starts with an empty row. Only calls that are made often get an edge,
// so rows stay sparse and rarely collide. When they do, the node moves to a new
// row; the old one stays valid, since a running function may have it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ROWS_H
#define CYGNET_HOST_ROWS_H

#include "host/Tree.h"

namespace cygnet::runtime {

/// Rows with no edges and no node, beneath which nothing is collected.
struct alignas(2 * layout::UncollectedBit) IdleEdges {
  static constexpr uint64_t RootRows = 1024;
  char Offset[layout::UncollectedBit];
  layout::Edge Edges[2 + RootRows + layout::RowLength];
};
extern IdleEdges IdleRows;

/// A thread's row until its first probe, and outside all roots.
inline constexpr layout::Edge *FirstRow = &IdleRows.Edges[0];

inline layout::Edge *uncollectedRow() { return &IdleRows.Edges[1]; }

/// The row inside an entry of \p Root that is not collected.
inline layout::Edge *skippedRow(const Node &Root) {
  return &IdleRows.Edges[2 + Root.Where->Number % IdleEdges::RootRows];
}

inline bool isIdle(const layout::Edge *Row) {
  return reinterpret_cast<uintptr_t>(Row) & layout::UncollectedBit;
}

inline Node *ownerOf(const layout::Edge *Row) {
  return static_cast<Node *>(readShared(Row->RowOwner));
}

/// Needs Structure held.
bool giveEmptyRow(Node &New);

/// Counts a call that the row of \p Parent had no edge for, and may add one.
void countMiss(Node &Parent, Node &Child);

/// All calls of \p Any since the program started.
uint64_t countCalls(const Node &Any);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ROWS_H
