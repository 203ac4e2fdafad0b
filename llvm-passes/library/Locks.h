//===- Locks.h - What is particular to calls that use a lock --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_LOCKS_H
#define CYGNET_LIBRARY_LOCKS_H

#include "library/CallFacts.h"
#include "plan/Plan.h"

namespace llvm {
class CallInst;
} // namespace llvm

namespace cygnet {

class BoundaryFinder;

// LockNames.cpp gathers the facts.

/// Returns whether \p Symbol is a function of the C++ library that only passes
/// on the taking of a lock, as the constructor of `std::lock_guard` does.
bool isLockHelper(llvm::StringRef Symbol);

/// Names the lock that a library function takes through its first argument.
LockName nameLock(const llvm::CallBase &Call, format::SiteKind Kind);

/// Returns whether the first argument of \p Call is a global or static
/// variable, or part of one.
bool locksVariable(const llvm::CallBase &Call);

/// Names the lock that \p Call, a call of a lock helper, takes. Returns nothing
/// if the helper takes no lock.
std::optional<LockName> nameLockOfHelper(const llvm::CallBase &Call);

// CallPlans.cpp makes the decisions.

/// libc++'s headers build a timed lock from a mutex and a condition variable,
/// which would get nodes in place of the lock. So the timed lock's code moves
/// into a copy without probes.
struct TimedLocks {
  /// The originals are those locks, followed by the functions that they call.
  PrivateCopies Copies;
  /// For each lock, the symbol of the library's function that a call of its
  /// copy counts as.
  std::vector<std::string> CountedAs;
};

TimedLocks planTimedLocks(const ModuleFacts &Facts);

// LockCalls.cpp emits the code, which keeps a layout::LockStack up to date.

/// Surrounds \p Call, which is inside its wrapper, with the code that tracks
/// its lock. A wrapper that takes a lock also gets its probe here; its argument
/// after those of \p Call is the lock's site, or null.
void trackLock(llvm::CallInst &Call, const LibraryFunction &Callee,
               const Plan &OfWrapper, BoundaryFinder &Finder);

/// Makes \p EncodedSite the name of every lock that a helper such as
/// `std::mutex::lock` takes during \p Call.
void nameLockForHelper(llvm::CallBase &Call, llvm::StringRef EncodedSite);

void separateTimedLocks(const ModulePlan &Planned, const TimedLocks &Locks);

} // namespace cygnet

#endif // CYGNET_LIBRARY_LOCKS_H
