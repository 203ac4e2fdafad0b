//===- Gather.h - Reading the facts of a module ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the first of the three steps in Instrument.h. It reads the IR, the
// source and the lists, and changes no IR.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_GATHER_H
#define CYGNET_FACTS_GATHER_H

#include "facts/ModuleFacts.h"

namespace llvm {
class Module;
} // namespace llvm

namespace cygnet {

/// Describes \p M, which no pass has optimised yet.
ModuleFacts gatherFacts(llvm::Module &M, const NeededFacts &Needed,
                        SourceReader &Source, Selection &Lists);

/// Describes \p F after inlining. Only the profiler's probes need to know how
/// long it runs and who calls it, which takes the most time to find out.
OptimizedFacts gatherOptimizedFacts(llvm::Function &F, bool IsForProfiler);

} // namespace cygnet

#endif // CYGNET_FACTS_GATHER_H
