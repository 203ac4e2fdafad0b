//===- CountedLoops.h - Loops whose trip count gives their work -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// An innermost loop that calls nothing, and whose trip count is known when it
// starts, needs no code inside it. But it could then run for minutes with none
// of its work on the path. So it has a copy for large counts, which is treated
// as any other loop:
//
//   if (Repeats < MostPendingWork / WorkOfBody)
//     Sum += Repeats * WorkOfBody, the loop as it was
//   else
//     the copy
//===----------------------------------------------------------------------===//

#ifndef CYGNET_WORK_COUNTEDLOOPS_H
#define CYGNET_WORK_COUNTEDLOOPS_H

#include "work/Costs.h"

namespace cygnet {

struct CountedLoop {
  llvm::BasicBlock *Preheader, *Header, *Latch;
  /// The number of times that the latch goes back to the header, as an i64 that
  /// the preheader has.
  llvm::Value *Repeats;
};

/// Returns the counted loops of \p F, and adds the blocks of their copies to
/// \p Costs.
std::vector<CountedLoop>
prepareCountedLoops(llvm::Function &F, WorkCosts &Costs,
                    const llvm::TargetLibraryInfo &Libraries);

} // namespace cygnet

#endif // CYGNET_WORK_COUNTEDLOOPS_H
