//===- Hooks.h - The hooks that a module has ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_HOOKS_H
#define CYGNET_FACTS_HOOKS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Returns the functions that implement hooks in \p M.
llvm::SmallSetVector<llvm::Function *, 4> findDefinedHooks(llvm::Module &M);

/// Returns whether \p Hook is null, has no body, or has one that does nothing.
bool isEmptyHook(const llvm::Function *Hook);

/// Returns the name of a hook if \p Symbol is a C++ symbol for that name, and
/// otherwise an empty string.
std::string findMangledHook(llvm::StringRef Symbol);

/// Returns whether Clang asked for hooks in \p F, or has already put them
/// there.
bool hasStockHooks(const llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_FACTS_HOOKS_H
