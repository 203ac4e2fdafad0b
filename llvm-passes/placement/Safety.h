//===- Safety.h - Functions that a probe would break ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_SAFETY_H
#define CYGNET_PLACEMENT_SAFETY_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace cygnet {

using FunctionSet = llvm::SetVector<llvm::Function *>;

bool isGpu(const llvm::Module &M);
/// A GPU, or the CPU as an offload target.
bool isOffloadDevice(const llvm::Module &M);
bool isKernel(const llvm::Function &F);

/// The hooks that \p M defines.
FunctionSet definedHooks(llvm::Module &M);
/// The ifunc resolvers, which run before TLS or the hooks' library is ready.
FunctionSet resolvers(llvm::Module &M);

/// \p Roots and the definitions that they reach by direct calls.
FunctionSet withCallees(FunctionSet Roots);

/// \p Roots and the definitions whose only use is to be passed on by them or
/// their callees, as to `qsort`.
FunctionSet withCallbacks(FunctionSet Roots);

/// Gives \p Roots private copies of everything they call, so that the originals
/// can have probes. Returns the copies.
FunctionSet copyCallees(const FunctionSet &Roots);

/// Functions that may fail to compile or link unless every call is inlined.
FunctionSet findInlineOnly(llvm::Module &M);

/// Withdraws each promise that \p F, or a function that calls it, has no side
/// effects.
void admitSideEffects(llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_PLACEMENT_SAFETY_H
