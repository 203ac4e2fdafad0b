//===- Paths.h - The ways to write a file's path --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_PATHS_H
#define CYGNET_SELECTION_PATHS_H

#include "selection/Identity.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cygnet {

/// Returns \p Path without `.`, `..` and doubled slashes.
std::string normalPath(llvm::StringRef Path);

/// Returns the normal form of \p Path, taken from \p Directory if it is
/// relative.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory);

std::string currentDirectory();

/// Returns the relative path from \p Directory to \p Path, which are both
/// absolute.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Directory);

/// Returns every path by which a source rule can match \p File, which the
/// compiler found from \p Directory. Rules may also be relative to their list's
/// folder.
Spellings pathSpellings(llvm::StringRef File, llvm::StringRef Directory,
                        llvm::ArrayRef<std::string> ListFolders);

} // namespace cygnet

#endif // CYGNET_SELECTION_PATHS_H
