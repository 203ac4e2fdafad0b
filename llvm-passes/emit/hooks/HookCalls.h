//===- HookCalls.h - Calls of the __cyg_profile_func hooks ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   void solve(void) {
//     __cyg_profile_func_enter(solve, __builtin_return_address(0));
//     ...
//     __cyg_profile_func_exit(solve, __builtin_return_address(0));
//   }
//
// With the guard, runtime/embedded/Guard.c calls the hooks, and keeps a stack
// of open frames:
//
//   void solve(void) {
//     long Depth = guard_enter(solve, __builtin_return_address(0));
//     ...
//     guard_exit(Depth);
//   }
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_HOOKS_HOOKCALLS_H
#define CYGNET_EMIT_HOOKS_HOOKCALLS_H

#include "emit/Emitter.h"
#include "plan/Plan.h"

namespace cygnet {

/// The address that hooks get for a function.
struct ReportedAddress {
  /// The function itself, or its stand-in.
  llvm::Function &Always;
  /// If set, this weak symbol is reported in place of Always whenever some file
  /// defines it.
  llvm::Function *IfLinked = nullptr;
};

/// \p Kind is any kind of probe that calls the hooks on entry and at each exit.
void insertHooks(llvm::Function &F, BoundaryFinder &Finder,
                 ReportedAddress Reported, ProbeKind Kind);

void insertBareHook(llvm::Function &F);

/// Makes each `setjmp` in \p M close the guard's frames that `longjmp` skipped.
void closeFramesAtSetjmp(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_HOOKS_HOOKCALLS_H
