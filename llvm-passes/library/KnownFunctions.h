//===- KnownFunctions.h - What a library's function is and does -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_LIBRARY_KNOWNFUNCTIONS_H
#define CYGNET_LIBRARY_KNOWNFUNCTIONS_H

#include "library/CallFacts.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// Looks \p Symbol up in KnownFunctions.def.
LibraryFunction describeLibraryFunction(llvm::StringRef Symbol);

/// Returns whether \p Symbol, which the system's \p Header declares, is too
/// small for a node, or must not have a wrapper's frame above it.
bool isLeftOutByDefault(llvm::StringRef Symbol, llvm::StringRef Header);

/// The symbols of libc++ start with this.
inline constexpr llvm::StringRef LibcxxPrefix = "_ZNSt3__1";

/// Returns a name such as `std::lock_guard::lock_guard`.
std::string plainName(llvm::StringRef Symbol);

} // namespace cygnet

#endif // CYGNET_LIBRARY_KNOWNFUNCTIONS_H
