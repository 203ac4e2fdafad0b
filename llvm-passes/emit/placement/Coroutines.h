//===- Coroutines.h - Resumptions as calls --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each run of a coroutine, from its start or a resumption to its next
// suspension, counts as one call. The exit comes before the coroutine saves its
// state, because another thread may resume or destroy it from then on. For
// `co_await`:
//
//   <entry>
//   ...
//   <exit>
//   %s = llvm.coro.save             suspended
//   await_suspend(...)              suspended
//   switch llvm.coro.suspend(%s)    suspended
//     resumed:    <entry>, then the code after the co_await
//     destroyed:  <entry>, then the destructors
//     default:    llvm.coro.end and the return, which are suspended too
//
// So the blocks fall into two sets, running and suspended. Each edge into the
// suspended set gets an exit, and each edge out of it gets an entry.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_PLACEMENT_COROUTINES_H
#define CYGNET_EMIT_PLACEMENT_COROUTINES_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"

namespace cygnet {

using BlockSet = llvm::SmallPtrSet<llvm::BasicBlock *, 16>;

/// Adds the entries and exits around the suspension points of \p F, a coroutine
/// that LLVM has not split yet. Returns the blocks that need no other boundary.
BlockSet splitAtSuspensions(llvm::Function &F,
                            llvm::SmallVectorImpl<llvm::Instruction *> &Entries,
                            llvm::SmallVectorImpl<llvm::Instruction *> &Exits);

/// Returns whether the coroutine is over after \p Exit, which is so unless that
/// leads to a suspension other than the final one.
bool endsCoroutine(const llvm::Instruction &Exit);

} // namespace cygnet

#endif // CYGNET_EMIT_PLACEMENT_COROUTINES_H
