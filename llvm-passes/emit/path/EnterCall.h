//===- EnterCall.h - A probe's call of the runtime ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_ENTERCALL_H
#define CYGNET_EMIT_PATH_ENTERCALL_H

#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Emits the call that does a whole entry for a packed \p Site. The result is
/// the caller's row.
llvm::Value *emitEnterCall(llvm::IRBuilder<> &Builder, llvm::Value *Site,
                           bool StaysFrameless);

/// Emits the call that adds to the bytes of the thread's node.
void emitAddBytesCall(llvm::IRBuilder<> &Builder, llvm::Value *Bytes);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_ENTERCALL_H
