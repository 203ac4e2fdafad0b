//===- LockNames.h - A name for the lock that a call takes ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_LOCKNAMES_H
#define CYGNET_LIBRARY_LOCKNAMES_H

#include "library/CallFacts.h"
#include "llvm/IR/InstrTypes.h"

namespace cygnet {

/// Returns whether \p Symbol is a function of the C++ library that only passes
/// on the taking of a lock, as the constructor of `std::lock_guard` does.
bool isLockHelper(llvm::StringRef Symbol);

/// Names the lock that a library function takes through its first argument.
LockName nameLock(const llvm::CallBase &Call, format::SiteKind Kind);

/// Returns whether that argument is a global or static variable, or part of
/// one.
bool locksVariable(const llvm::CallBase &Call);

/// Names the lock of a call of a helper, unless that helper takes none.
std::optional<LockName> nameLockOfHelper(const llvm::CallBase &Call);

} // namespace cygnet

#endif // CYGNET_LIBRARY_LOCKNAMES_H
