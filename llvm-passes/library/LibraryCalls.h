//===- LibraryCalls.h - Nodes for calls of libraries ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is all that the other passes see of this folder. Only after inlining is
// it known which calls survive, so the `call:` rules are kept as metadata until
// then, as a deferred probe is (emit/Deferred.h). The calls then take the usual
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

/// Marks the functions of \p M so that their library calls are wrapped after
/// inlining, if the mode asks for that. Call this before any probe goes in.
void deferLibraryCalls(llvm::Module &M, const Mode &ModuleMode,
                       const ModuleFacts &Facts, const ModulePlan &Planned,
                       Selection &Lists, SourceReader &Source);

/// Wraps the library calls that deferLibraryCalls marked, and returns whether
/// there were any. \p Probed are the plans of the functions that have just got
/// their probes.
llvm::Expected<bool> wrapDeferredLibraryCalls(llvm::Module &M,
                                              llvm::ArrayRef<Plan> Probed);

/// Turns the calls of provisional wrappers back into direct calls, whose
/// wrapping is deferred again. Returns whether \p M had any.
bool withdrawLibraryWrappers(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_LIBRARY_LIBRARYCALLS_H
