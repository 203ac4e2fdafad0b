//===- TailCalls.h - Tail calls that a program may rely on ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A probe's exit comes after the function's last call, which is then no tail
// call. If `even` and `odd` end by calling each other, that turns a loop into
// recursion, which can fill the stack. The path probe therefore keeps two
// versions of such a call, and picks one at run time:
//
//   if (this call is recursive) { <exit>; return odd(N - 1); }   // Copy
//   Result = odd(N - 1); <exit>; return Result;
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PLACEMENT_TAILCALLS_H
#define CYGNET_EMIT_PLACEMENT_TAILCALLS_H

#include "llvm/IR/Instructions.h"

namespace cygnet {

struct TailCall {
  /// The end of the block that now precedes the call.
  llvm::Instruction *Before;
  /// A copy of the call, which the caller must insert somewhere.
  llvm::CallInst *Copy;
};

/// Splits \p F before each of the optimiser's tail calls that may lead back to
/// it. Those are the calls through a pointer, of another file's function, and
/// of a function of this module that makes a tail call too.
llvm::SmallVector<TailCall> prepareRecursiveTailCalls(llvm::Function &F);

/// Turns each `musttail` call in \p F into an ordinary one, and splits \p F
/// before it. The copies are still `musttail`.
llvm::SmallVector<TailCall> prepareMustTailCalls(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_EMIT_PLACEMENT_TAILCALLS_H
