//===- LockCalls.h - Telling the runtime who takes and holds locks --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_LOCKCALLS_H
#define CYGNET_EMIT_LOCKCALLS_H

#include "emit/placement/Boundaries.h"
#include "facts/LibraryFacts.h"

namespace cygnet {

/// Surrounds \p Call, which is inside its wrapper, with the runtime's calls for
/// \p Action. If that takes a lock, \p Site is the lock's.
void trackLock(llvm::CallInst &Call, LockAction Action, llvm::Value *Site,
               BoundaryFinder &Finder);

} // namespace cygnet

#endif // CYGNET_EMIT_LOCKCALLS_H
