//===- Wrappers.h - Nodes for calls into libraries ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// After the optimiser has folded what it can, a library call is sent through a
// *wrapper*, which gets a probe as any function does. So a call site grows by
// nothing, and the linker keeps one wrapper for each function and signature:
//
//   call @close(%fd)    becomes    call @__cygnet_call_close.HASH(%fd)
//
// Where a call is quick and frequent, its wrapper is inlined. The wrapper of
// an allocator or of MPI only calls the runtime, which counts the calls of
// libraries too.
//
// A wrapper has the arguments of its call, so it need not be variadic. One that
// takes a lock also gets the lock's site. For LTO it is provisional, as in
// emit/path/HelperProbes.h, and its last argument keeps the callee for the
// linker.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_WRAPPERS_H
#define CYGNET_LIBRARY_WRAPPERS_H

#include "library/CallPlans.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace cygnet {

void wrapLibraryCalls(llvm::Module &M, llvm::ArrayRef<LibraryCallPlan> Plans);

/// Makes the calls of provisional wrappers direct again, and calls \p Visit
/// with each new call.
void unwrapProvisionalCalls(llvm::Module &M,
                            llvm::function_ref<void(llvm::CallBase &)> Visit);

// This is in ByteCounts.cpp.

/// Surrounds \p Call, which is inside its wrapper, with the code that adds its
/// bytes to the thread's node. Does nothing if \p Callee has no bytes.
void countBytes(llvm::CallInst &Call, const LibraryFunction &Callee);

// These are in RuntimeCalls.cpp.

/// Emits the body of the wrapper for \p Original, which passes its arguments
/// and its callee to the runtime's interceptor.
void emitInterceptedCall(llvm::IRBuilder<> &Builder,
                         const llvm::CallBase &Original,
                         const LibraryFunction &Callee);

/// Tells the runtime of \p Call, which is inside its wrapper, unless \p Action
/// is None.
void reportMapping(llvm::CallInst &Call, MappingAction Action);

} // namespace cygnet

#endif // CYGNET_LIBRARY_WRAPPERS_H
