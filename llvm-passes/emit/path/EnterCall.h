//===- EnterCall.h - A probe's call of the runtime ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_ENTERCALL_H
#define CYGNET_EMIT_PATH_ENTERCALL_H

#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// Emits a call of the runtime that counts a call of \p Site and
/// makes its row current. Returns the caller's row.
llvm::Value *emitEnterCall(llvm::IRBuilder<> &Builder, llvm::Value *Site,
                           bool StaysFrameless);

/// Emits a call of the runtime with \p Argument. It calls \p Anywhere, for
/// which the caller needs no stack frame, if the target supports that, and
/// otherwise
/// \p Usual.
llvm::Value *emitCountingCall(llvm::IRBuilder<> &Builder, llvm::StringRef Usual,
                              llvm::StringRef Anywhere, llvm::Value *Argument,
                              llvm::Type *Result);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_ENTERCALL_H
