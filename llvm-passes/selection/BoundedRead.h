//===- BoundedRead.h - Reading a file that may have no end ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_BOUNDEDREAD_H
#define CYGNET_SELECTION_BOUNDEDREAD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cygnet {

/// Reads \p Path into \p Bytes, and stops soon after \p Limit, since a pipe or
/// a device has no size to check first. \p CheckStart can refuse a long file
/// by its first block.
llvm::Error
readUpTo(llvm::StringRef Path, uint64_t Limit, std::string &Bytes,
         llvm::function_ref<llvm::Error(llvm::StringRef)> CheckStart = nullptr);

} // namespace cygnet

#endif // CYGNET_SELECTION_BOUNDEDREAD_H
