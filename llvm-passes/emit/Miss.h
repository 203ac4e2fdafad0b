//===- Miss.h - The call to a probe's slow path ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_MISS_H
#define CYGNET_EMIT_MISS_H

#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Emits the call that a probe makes when its caller's row has no edge for
/// \p Site. The result is the callee's row.
llvm::Value *emitMiss(llvm::IRBuilder<> &Builder, llvm::Value *Site);

} // namespace cygnet

#endif // CYGNET_EMIT_MISS_H
