//===- HookCalls.h - Calls of the __cyg_profile_func hooks ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   void solve(void) {
//     __cyg_profile_func_enter(solve, __builtin_return_address(0));
//     ...
//     __cyg_profile_func_exit(solve, __builtin_return_address(0));
//   }
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_HOOKS_HOOKCALLS_H
#define CYGNET_EMIT_HOOKS_HOOKCALLS_H

#include "emit/Emitter.h"

namespace cygnet {

/// Says which definition a call of a hook reaches.
enum class HookBinding : uint8_t {
  Host,
  /// The call reaches this file's hook or stub. An empty hook gets null
  /// arguments, because passing a function's address stops the GPU's optimiser.
  GpuLocal,
  /// The call reaches whichever hook the linker picks.
  GpuReplaceable,
};

/// The address that hooks get for a function.
struct ReportedAddress {
  /// The function itself, or its stand-in.
  llvm::Function &Always;
  /// If set, this weak symbol is reported in place of Always whenever some file
  /// defines it.
  llvm::Function *IfLinked = nullptr;
};

void insertHooks(llvm::Function &F, BoundaryFinder &Finder,
                 ReportedAddress Reported, HookBinding Binding);

void insertBareHook(llvm::Function &F);

/// Emits a hook's two arguments: the function and its call site.
Emitter::State emitHookArguments(llvm::IRBuilder<> &Builder,
                                 ReportedAddress Reported);

} // namespace cygnet

#endif // CYGNET_EMIT_HOOKS_HOOKCALLS_H
