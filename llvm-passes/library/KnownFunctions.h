//===- KnownFunctions.h - What a library's function is and does -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_KNOWNFUNCTIONS_H
#define CYGNET_LIBRARY_KNOWNFUNCTIONS_H

#include "library/CallFacts.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// Looks \p Symbol up in KnownFunctions.def and MpiBuffers.def.
LibraryFunction describeLibraryFunction(llvm::StringRef Symbol);

/// Returns the symbols of the functions that take the lock which \p Symbol
/// releases. It knows those of read-write locks and of C++.
llvm::SmallVector<std::string> findLocksOfRelease(llvm::StringRef Symbol);

/// If \p Symbol is one of libc++'s locks with a deadline, which its headers
/// define, returns the symbol of the library's same lock without one.
std::string findUntimedLock(llvm::StringRef Symbol);

/// Returns a name such as `std::lock_guard::lock_guard`.
std::string plainName(llvm::StringRef Symbol);

} // namespace cygnet

#endif // CYGNET_LIBRARY_KNOWNFUNCTIONS_H
