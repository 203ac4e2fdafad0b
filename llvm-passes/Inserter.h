//===- Inserter.h - Inserting planned probes ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_INSERTER_H
#define CYGNET_INSERTER_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Inserts the probe of each of \p Plans now, and links in the embedded
/// runtimes that they call. It serves before and after inlining alike.
void insertProbes(llvm::Module &M, llvm::ArrayRef<const Plan *> Plans);

} // namespace cygnet

#endif // CYGNET_INSERTER_H
