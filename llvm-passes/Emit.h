//===- Emit.h - Carrying out a module's plan ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the last of the three steps in Instrument.h. It calls the emitters in
// emit/ and devices/, which change the IR as the plan says.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_H
#define CYGNET_EMIT_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Inserts the probes that belong before inlining, and the code that supports
/// them. A probe that belongs after inlining is left on its function as
/// metadata; see emit/Deferred.h.
void emitModulePlan(llvm::Module &M, const ModulePlan &Planned);

} // namespace cygnet

#endif // CYGNET_EMIT_H
