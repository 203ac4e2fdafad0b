//===- Suggest.h - A list that meets an overhead budget -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_SUGGEST_H
#define CYGNET_COMMAND_LISTS_SUGGEST_H

#include "model/Profile.h"
#include "llvm/Support/Error.h"

namespace cygnet {

struct SuggestOptions {
  /// As a fraction of the plain program's time.
  double Overhead;
  /// The cost of a call, unless that is to be measured.
  std::optional<double> CostNs;
  /// The list is for a consumer of hooks, not for Cygnet's probes.
  bool ForHooks;
  /// The list to extend, if any.
  std::string BaseList;
};

struct Suggestion {
  std::string List;
  /// Set if the budget cannot be met.
  std::string Warning;
};

llvm::Expected<Suggestion> suggestList(const Profile &Run,
                                       const SuggestOptions &Options);

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_SUGGEST_H
