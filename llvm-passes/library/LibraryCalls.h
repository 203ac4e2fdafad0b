//===- LibraryCalls.h - Nodes for calls of libraries ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is all that the other passes see of this folder. Only after inlining is
// it known which calls survive, so the `call:` rules wait until then as
// metadata, as a probe does (emit/Deferred.h). The calls then take the usual
// three steps:
//
//   CallFinder   gathers the facts
//   CallPlans    decides which calls get nodes, and in which form
//   Wrappers     emits the code
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_LIBRARYCALLS_H
#define CYGNET_LIBRARY_LIBRARYCALLS_H

#include "plan/Mode.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace cygnet {

/// Makes the functions of \p M wait for the wrapping of their library calls, if
/// the mode asks for that. Call this before any probe goes in.
void deferLibraryCalls(llvm::Module &M, const Mode &ModuleMode,
                       const ModuleFacts &Facts, const ModulePlan &Planned,
                       Selection &Lists);

/// Wraps the calls that have waited, and returns whether there were any.
/// \p Probed are the plans of the functions that have just got their probes.
llvm::Expected<bool> wrapDeferredLibraryCalls(llvm::Module &M,
                                              llvm::ArrayRef<Plan> Probed);

/// Makes the calls of provisional wrappers direct, so that they wait again.
/// Returns whether \p M had any.
bool withdrawLibraryWrappers(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_LIBRARY_LIBRARYCALLS_H
