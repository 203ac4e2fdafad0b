//===- Coroutines.h - Resumptions as calls --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A coroutine is left before it saves its state, because another thread may
// resume or destroy it from then on, and entered again wherever it goes on.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLACEMENT_COROUTINES_H
#define CYGNET_PLACEMENT_COROUTINES_H

#include "placement/Boundaries.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cygnet {

using BlockSet = llvm::SmallPtrSet<llvm::BasicBlock *, 16>;

/// Adds to \p Found the exits and entries around the suspension points of \p F,
/// which is not split yet. Gives the blocks that need no more attention.
BlockSet splitAtSuspensions(llvm::Function &F, Boundaries &Found);

} // namespace cygnet

#endif // CYGNET_PLACEMENT_COROUTINES_H
