//===- TailCalls.h - Tail calls that a program may rely on ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Code after such a call turns a loop into recursion, which can fill the stack.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_TAILCALLS_H
#define CYGNET_PLACEMENT_TAILCALLS_H

#include "llvm/IR/Instructions.h"

namespace cygnet {

struct TailCall {
  /// The end of the block that now precedes the call.
  llvm::Instruction *Before;
  /// A copy of the call, which the caller must insert somewhere.
  llvm::CallInst *Copy;
};

/// The optimiser's tail calls in \p F that may lead back to it: those through a
/// pointer, and those to a function of this module that makes one too.
llvm::SmallVector<TailCall> prepareRecursiveTailCalls(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_PLACEMENT_TAILCALLS_H
