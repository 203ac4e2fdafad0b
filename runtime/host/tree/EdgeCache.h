//===- EdgeCache.h - The edges that probes find by themselves -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is a row displacement table. A probe knows its caller only by a *row*:
// layout::RowLength edges in which each function has a fixed place. Rows are
// sparse, so those of one tree overlap in one array, the edge pool. With rows
// of length 4, where `parse` has place 1 and `solve` place 3:
//
//   pool index    0      1      2      3      4      5
//   main's row  [ .    parse    .    solve ]
//   solve's row        [ .    parse    .      .   ]
//   the pool      .    parse  parse  solve    .      .
//
// Index 1 counts main's calls of parse, and index 2 those from solve. If solve
// called a function with place 2, its probe would meet another's key at index
// 3, and take the slow path.
//
// A node starts with a row that has no edges. When it calls a function again
// and finds no edge, it moves to the next row of the pool that has room for all
// its callees. The old row stays valid, since a running function may still have
// it. Rows thus lie in the order in which they were first needed, which is also
// the order in which a loop over very many paths reads them.
//
// Probes count on an edge whether or not the program records, so each start and
// stop must read the edges. To keep that short, the runtime *closes* the edges
// that have been idle, by clearing their keys. The next call misses, and opens
// its edge again.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_EDGECACHE_H
#define CYGNET_HOST_TREE_EDGECACHE_H

#include "cygnet/EntryPoints.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

/// Rows that have no edges and no node. Nothing is collected beneath them.
struct alignas(2 * layout::UncollectedBit) OwnerlessRows {
  char Misalignment[layout::UncollectedBit];
  layout::Edge Edges[3 + layout::RowLength];
};
/// An executable that defines the probes' TLS variable refers to this, since
/// the variable starts at InitialRow.
extern __attribute__((visibility("default")))
OwnerlessRows EmptyRows asm(CYGNET_ENTRY_NAME(empty_rows));

/// A thread's row until its first probe, and outside all roots.
inline constexpr layout::Edge *InitialRow = &EmptyRows.Edges[0];
/// A thread's row where it must not start a path, even with no roots.
inline constexpr layout::Edge *SuspendedRow = &EmptyRows.Edges[1];
/// The row inside a root's entry that has no node, as while recording is off.
/// Unlike InitialRow and SuspendedRow it has a depth, which tells probes that
/// the thread is in a root.
inline layout::Edge *nodelessEntryRow() {
  layout::Edge *Row = &EmptyRows.Edges[2];
  if (!loadProbeField(Row->RowDepth))
    storeProbeField(Row->RowDepth, 1);
  return Row;
}

inline bool isOwnerless(const layout::Edge *Row) {
  return Row >= EmptyRows.Edges && Row < EmptyRows.Edges + layout::RowLength;
}

/// Returns false if the address space is exhausted.
bool giveEmptyRow(Node &Added);

/// Counts a call that the row of \p Caller had no edge for, and may add one.
/// Without \p MayUseRow, that is an overflow edge.
void countMiss(Node &Caller, Node &Callee, uint64_t Calls = 1,
               bool MayUseRow = true);

/// The calls of \p Path that its edges have counted, recorded or not.
uint64_t countEdgeCalls(const Node &Path);

/// Calls \p StaysActive with each node that has an open edge, and closes that
/// node's edges if it returns false.
void keepEdgesIf(Tree &Owner, bool (*StaysActive)(Node &Path));

void closeEdgesFrom(const Node &Caller);

void restartEmptyRowsInChild();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_EDGECACHE_H
