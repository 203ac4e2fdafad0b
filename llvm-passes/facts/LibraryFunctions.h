//===- LibraryFunctions.h - What a library's function is and does ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_LIBRARYFUNCTIONS_H
#define CYGNET_FACTS_LIBRARYFUNCTIONS_H

#include "facts/LibraryFacts.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// Looks \p Symbol up in LibraryFunctions.def and MpiBuffers.def.
LibraryFunction describeLibraryFunction(llvm::StringRef Symbol);

/// Returns a name such as `std::lock_guard::lock_guard`.
std::string plainName(llvm::StringRef Symbol);

} // namespace cygnet

#endif // CYGNET_FACTS_LIBRARYFUNCTIONS_H
