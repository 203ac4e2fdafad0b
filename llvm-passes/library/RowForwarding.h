//===- RowForwarding.h - Joining probes that follow each other ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A library call's probe often lies a few instructions from another probe. Each
// reads and writes the thread's current row, and LLVM must keep these accesses,
// since they are volatile. In a function that only calls `free`:
//
//   Thread.Current = Own                Thread.Current = Own
//   Row = Thread.Current
//   ... the probe of free, on Row       ... the probe of free, on Own
//   free(Block)                    =>   free(Block)
//   Thread.Current = Row
//   Thread.Current = Parent             Thread.Current = Parent
//
// A signal handler that runs in between leaves the thread on the same path, so
// a row stays right until the next call.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_ROWFORWARDING_H
#define CYGNET_LIBRARY_ROWFORWARDING_H

namespace llvm {
class Function;
} // namespace llvm

namespace cygnet {

/// Removes each load of the current row whose value \p F already has, and each
/// store of the row that another store overwrites at once.
void forwardRows(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_LIBRARY_ROWFORWARDING_H
