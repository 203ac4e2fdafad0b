//===- Miss.h - The call to a probe's slow path ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_MISS_H
#define CYGNET_PROBES_MISS_H

#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Gives the callee's row.
llvm::Value *emitMiss(llvm::IRBuilder<> &Builder, llvm::GlobalVariable &Site);

} // namespace cygnet

#endif // CYGNET_PROBES_MISS_H
