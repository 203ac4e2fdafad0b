//===- CallCounter.h - Adding one, also under signal handlers -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A signal handler may make the very call that it interrupted, so a counter
// must grow in one step. Optimised code for x86 gets that from a load, an add
// and a store, which become one instruction. All other code needs an atomic
// one.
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
