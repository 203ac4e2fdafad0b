//===- Lambdas.h - Matching functions that are known by a number ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A compiler numbers the lambdas and unnamed types of a function, so one more
// gives all later ones other names. Where the numbers of two runs differ, the
// sites are paired in their order, so that their calls agree best:
//
//   old                 $_0 10 calls   $_1 900 calls
//   new   $_0 1 call    $_1 10 calls   $_2 900 calls
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_LAMBDAS_H
#define CYGNET_COMMAND_DIFF_LAMBDAS_H

#include "model/Profile.h"

namespace cygnet {

struct LambdaMatches {
  /// Each has a site of the old run, and one of the new.
  std::vector<std::pair<SiteId, SiteId>> Pairs;
  /// These sites of the new run are new, whatever had their names before.
  std::vector<SiteId> Added;
};

/// Leaves out the sites whose numbers are the same in both runs.
LambdaMatches matchRenumberedLambdas(llvm::ArrayRef<Site> Old,
                                     llvm::ArrayRef<Site> New);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_LAMBDAS_H
