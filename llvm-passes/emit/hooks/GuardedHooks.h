//===- GuardedHooks.h - Calls of the hooks through the guard --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// runtime/embedded/Guard.c calls the hooks, and keeps a stack of open frames:
//
//   void solve(void) {
//     long Depth = guard_enter(solve, __builtin_return_address(0));
//     ...
//     guard_exit(Depth);
//   }
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_HOOKS_GUARDEDHOOKS_H
#define CYGNET_EMIT_HOOKS_GUARDEDHOOKS_H

#include "emit/hooks/HookCalls.h"

namespace cygnet {

void insertGuardedHooks(llvm::Function &F, BoundaryFinder &Finder,
                        ReportedAddress Reported);

/// Makes each `setjmp` in \p M close the frames that `longjmp` skipped.
void closeFramesAtSetjmp(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_HOOKS_GUARDEDHOOKS_H
