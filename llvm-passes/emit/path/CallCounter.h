//===- CallCounter.h - Signal-safe increments of counters -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A signal handler may increment the very counter whose update it interrupted,
// so an increment must be one instruction. In optimised code for x86, a load,
// an add and a store become one. All other code needs an atomic add.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_CALLCOUNTER_H
#define CYGNET_EMIT_PATH_CALLCOUNTER_H

#include "llvm/IR/IRBuilder.h"

namespace cygnet {

/// \p IsFinal says that the code is optimised, and will not be inlined. A
/// null \p Amount is 1.
void emitIncrement(llvm::IRBuilder<> &Builder, llvm::Value *Counter,
                   bool IsFinal, llvm::Value *Amount = nullptr);

/// Call this after inlining. It makes the atomic increments plain where that is
/// safe, and returns whether there were any.
bool relaxIncrements(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_CALLCOUNTER_H
