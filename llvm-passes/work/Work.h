//===- Work.h - Counting the work of each path ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// *Work* is the number of instructions that ran, by LLVM's cost model. This
// header is all that the other passes see of this folder:
//
//   Costs, Frames  find the work of each block
//   CountedLoops   finds the loops whose work follows from their trip counts
//   Tally          keeps a running sum, and says where it goes to the path
//
// For LTO the code is provisional, as a probe is (emit/path/HelperProbes.h).
//===----------------------------------------------------------------------===//

#ifndef CYGNET_WORK_WORK_H
#define CYGNET_WORK_WORK_H

#include "plan/Plan.h"
#include "llvm/IR/PassManager.h"

namespace cygnet {

/// Marks the functions that count their work after the optimiser, if the plan
/// asks for that.
void deferWork(const ModulePlan &Planned);

bool hasDeferredWork(const llvm::Function &F);

/// Inserts the code that deferWork asked for, and returns whether there was
/// any. Call this before the deferred probes go in, so that they enclose that
/// code.
bool countDeferredWork(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);

/// Takes provisional code out, and defers it again. Returns whether \p M had
/// any.
bool withdrawProvisionalWork(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_WORK_WORK_H
