//===- Loader.h - From file and folder names to a profile -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_LOADER_H
#define CYGNET_COMMAND_MODEL_LOADER_H

#include "model/Merger.h"
#include "llvm/Support/Error.h"

namespace cygnet {

inline constexpr uint64_t MaxProfileBytes = uint64_t{2} << 30;

struct LoadOptions : MergeOptions {
  /// A file or folder with earlier saves, whose figures are subtracted.
  std::string Since;
  /// If this is not empty, it names an option that needs each file's timeline.
  std::string NeedsTimeline;
};

/// Merges the files that \p Arguments name and the profiles in the folders that
/// they name; with no arguments, the latest run in the current folder.
llvm::Expected<Profile> loadProfiles(llvm::ArrayRef<std::string> Arguments,
                                     LoadOptions Options);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_LOADER_H
