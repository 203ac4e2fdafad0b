//===- Instrument.h - The three steps, for one module ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   facts/  reads the IR, the source and the lists into ModuleFacts
//   plan/   turns them into a ModulePlan, with a pure function
//   emit/   changes the IR as the plan says, and devices/ does for offloading
//
// Library calls take the same steps after inlining, all within library/.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_INSTRUMENT_H
#define CYGNET_INSTRUMENT_H

#include "Diagnostics.h"
#include "plan/Mode.h"
#include "llvm/IR/PassManager.h"

namespace cygnet {

/// Instruments \p M, which no pass has optimised yet. It inserts the probes
/// that belong before inlining, and leaves the others on their functions.
llvm::Error instrument(llvm::Module &M, const CompileFlags &Flags,
                       Selection &Lists, SourceReader &Source,
                       Diagnostics &Warnings);

/// Only marks the functions that other passes must leave alone.
void markExclusions(llvm::Module &M, Selection &Lists, SourceReader &Source,
                    Diagnostics &Warnings);

/// Inserts the probes that have waited for inlining. Returns whether it changed
/// \p M.
llvm::Expected<bool>
insertDeferredProbes(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);

/// Removes the provisional probes and wrappers that a compile for LTO inserted,
/// so that insertDeferredProbes inserts them anew. Returns whether it changed
/// \p M.
bool withdrawProvisionalCode(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_INSTRUMENT_H
