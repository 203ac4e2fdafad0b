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
  /// Each pair is a site of the old run, and the site that it is in the new
  /// run.
  std::vector<std::pair<SiteId, SiteId>> Pairs;
  /// These sites of the new run are new, even if an old site had the same name.
  std::vector<SiteId> Added;
};

/// Matches the lambdas whose numbers differ between the runs, and leaves out
/// the others.
LambdaMatches matchRenumberedLambdas(llvm::ArrayRef<Site> Old,
                                     llvm::ArrayRef<Site> New);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_LAMBDAS_H
