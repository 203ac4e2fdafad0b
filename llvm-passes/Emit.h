//===- Emit.h - Carrying out a module's plan ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the last of the three steps. It calls the emitters in the folders
// emit/ and devices/, which change the IR as the plan says.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_H
#define CYGNET_EMIT_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Inserts the probes that belong before inlining and all that supports them.
/// Each probe that must wait is left on its function; see Deferred.h.
void emitModulePlan(llvm::Module &M, const ModulePlan &Planned);

} // namespace cygnet

#endif // CYGNET_EMIT_H
