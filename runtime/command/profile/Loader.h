//===- Loader.h - From file and folder names to a profile -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_LOADER_H
#define CYGNET_COMMAND_PROFILE_LOADER_H

#include "profile/Merger.h"
#include "llvm/Support/Error.h"

namespace cygnet {

inline constexpr uint64_t MaxProfileBytes = uint64_t{2} << 30;

/// Merges the files that \p Arguments name and the profiles in the folders that
/// they name; with no arguments, the latest run in the current folder.
llvm::Expected<Profile> loadProfiles(llvm::ArrayRef<std::string> Arguments,
                                     const MergeOptions &Options);

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_LOADER_H
