//===- Tally.h - A function's running sum of work -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The sum is a local value, and is *flushed* to the path before the function
// may end: at a return, and at a call that may throw, jump or exit. So it is
// seldom live across a call.
//
// This is Ball's event counting. Each block is reached by one edge of a
// spanning tree, which follows the likely paths. The work along the tree since
// the last flush is a constant, the block's *offset*, and only the other edges
// add to the sum. With the work of each block in brackets:
//
//   if (rare) [2]
//     fix();  [5]     the edge from here adds 5
//   return;   [1]     flushes the sum and 3
//
// Each cycle without a flush also tests whether the sum has grown large, so
// that a save of a running loop has nearly all of its work.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_WORK_TALLY_H
#define CYGNET_WORK_TALLY_H

#include "work/CountedLoops.h"
#include "llvm/IR/ValueHandle.h"

namespace cygnet {

/// A place at which the running sum goes to the path.
struct Flush {
  /// For IfLarge, this is a placeholder for the sum that is left.
  llvm::Instruction *Before;
  llvm::WeakTrackingVH Sum;
  enum : uint8_t {
    Often,
    /// The block runs so seldom that small code matters more than fast code.
    Seldom,
    /// The flush happens only if the sum is over MostPendingWork.
    IfLarge,
  } When;
};

/// Emits the arithmetic of the running sum into \p F, and returns the flushes,
/// which the caller must emit.
std::vector<Flush> tallyWork(llvm::Function &F, const WorkCosts &Costs,
                             llvm::ArrayRef<CountedLoop> Loops);

} // namespace cygnet

#endif // CYGNET_WORK_TALLY_H
