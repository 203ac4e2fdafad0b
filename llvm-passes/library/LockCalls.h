//===- LockCalls.h - The code around calls that take and release locks ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// layout::LockStack shows that code.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_LOCKCALLS_H
#define CYGNET_LIBRARY_LOCKCALLS_H

#include "emit/placement/Boundaries.h"
#include "library/CallPlans.h"

namespace cygnet {

/// Surrounds \p Call, which is inside its wrapper, with the code for the lock
/// that it uses. One that takes a lock also gets its probe; the wrapper's next
/// argument is then the lock's site, or null.
void trackLock(llvm::CallInst &Call, const LibraryFunction &Callee,
               const Plan &OfWrapper, BoundaryFinder &Finder);

/// Names the lock for all that a helper such as `std::mutex::lock` takes during
/// \p Call.
void nameLockForHelper(llvm::CallBase &Call, llvm::StringRef EncodedSite);

/// Carries out LibraryPlan::TimedLocks.
void separateTimedLocks(const ModulePlan &Planned, const LibraryPlan &Library);

} // namespace cygnet

#endif // CYGNET_LIBRARY_LOCKCALLS_H
