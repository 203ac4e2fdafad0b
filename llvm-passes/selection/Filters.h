//===- Filters.h - The inputs of a selection ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_FILTERS_H
#define CYGNET_SELECTION_FILTERS_H

#include <string>
#include <vector>

namespace cygnet {

/// Everything that the user can give to choose functions.
struct Filters {
  /// The paths of the lists.
  std::vector<std::string> Lists;
  /// The paths of the Score-P filters.
  std::vector<std::string> ScorepFilters;
  /// The words of GCC's `exclude-file-list`.
  std::vector<std::string> ExcludedFiles;
  /// The words of GCC's `exclude-function-list`.
  std::vector<std::string> ExcludedFunctions;
  bool SkipSystemHeaders = false;
  /// `root:` and `region:` rules select nothing, as in a build that is not
  /// profiled.
  bool IgnoreRoots = false;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_FILTERS_H
