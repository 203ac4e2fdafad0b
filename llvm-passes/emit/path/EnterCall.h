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

/// Passes \p Amount to the entry point \p Anywhere, which needs no stack frame,
/// if the target has that kind of call, and otherwise to \p Usual.
void emitCountingCall(llvm::IRBuilder<> &Builder, llvm::StringRef Usual,
                      llvm::StringRef Anywhere, llvm::Value *Amount);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_ENTERCALL_H
