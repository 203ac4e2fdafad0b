//===- CallGraph.h - Direct calls in a module -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_CALLGRAPH_H
#define CYGNET_FACTS_CALLGRAPH_H

#include "facts/ModuleFacts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace cygnet {

using FunctionIndices = llvm::DenseMap<const llvm::Function *, FunctionIndex>;

/// Returns the definition that \p Reference leads to through casts and aliases,
/// or null.
llvm::Function *definitionOf(llvm::Value *Reference);

/// Describes the calls in \p F. \p Indices has every definition of its module.
CallGraphNode readCalls(llvm::Function &F, const FunctionIndices &Indices);

/// Returns the direct calls of the functions that \p IsMatch accepts. It leaves
/// out `musttail` calls, since no code can follow them.
llvm::SmallVector<llvm::CallBase *>
findCalls(llvm::Module &M,
          llvm::function_ref<bool(const llvm::Function &Callee)> IsMatch);

/// Returns whether the code generator may turn \p Call into a jump. The
/// optimiser's `tail` alone only says that the callee reads no local variable.
bool isInTailPosition(const llvm::CallBase &Call);

/// Returns the first direct call of \p Symbol in \p F, or null.
const llvm::CallBase *findCallTo(const llvm::Function &F,
                                 llvm::StringRef Symbol);
inline llvm::CallBase *findCallTo(llvm::Function &F, llvm::StringRef Symbol) {
  return const_cast<llvm::CallBase *>(findCallTo(std::as_const(F), Symbol));
}

} // namespace cygnet

#endif // CYGNET_FACTS_CALLGRAPH_H
