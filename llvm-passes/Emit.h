//===- Emit.h - Carrying out a module's plan ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the last of the three steps. Only the code in this folder changes IR.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_H
#define CYGNET_EMIT_H

#include "library/CallPlans.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Inserts the probes that belong before inlining and all that supports them.
/// Each probe that must wait is left on its function; see Deferred.h.
void emitModulePlan(llvm::Module &M, const ModulePlan &Planned,
                    const std::optional<LibraryPlan> &Library);

} // namespace cygnet

#endif // CYGNET_EMIT_H
