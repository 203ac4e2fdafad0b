//===- ControlFlow.h - Tracking setjmp and switches of fibers -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PATH_CONTROLFLOW_H
#define CYGNET_EMIT_PATH_CONTROLFLOW_H

#include "llvm/IR/Module.h"

namespace cygnet {

/// Keeps the current path right across `setjmp` and `swapcontext`.
void trackControlFlow(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_PATH_CONTROLFLOW_H
