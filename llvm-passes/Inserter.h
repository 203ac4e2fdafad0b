//===- Inserter.h - Inserting the planned code ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the last of the three steps in Instrument.h. It calls the emitters in
// emit/ and devices/, which change the IR as the plan says.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_INSERTER_H
#define CYGNET_INSERTER_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Inserts the probes that belong before inlining, and the code that supports
/// them. A probe that belongs after inlining is left on its function as
/// metadata; see emit/Deferred.h.
void emitModulePlan(llvm::Module &M, const ModulePlan &Planned);

/// Inserts the probe of each of \p Plans now, and links in the embedded
/// runtimes that they call. It serves before and after inlining alike.
void insertProbes(llvm::Module &M, llvm::ArrayRef<const Plan *> Plans);

} // namespace cygnet

#endif // CYGNET_INSERTER_H
