//===- Matching.h - Which sites of two runs are the same ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Between two builds, lines move, checkouts lie in other folders, files are
// renamed and parameters change. So sites are matched in rounds, each of which
// asks for less than the one before. In a round, the sites that look alike are
// paired in the order of their lines, if both runs have equally many.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_MATCHING_H
#define CYGNET_COMMAND_DIFF_MATCHING_H

#include "model/Profile.h"

namespace cygnet {

/// Returns for each site of \p Old the site of \p New that it has become, if
/// any.
std::vector<std::optional<SiteId>> matchSites(llvm::ArrayRef<Site> Old,
                                              llvm::ArrayRef<Site> New);

/// Fails if the two runs have hardly any of their own code in common.
llvm::Error requireSameProgram(const Profile &Old, const Profile &New,
                               llvm::ArrayRef<std::optional<SiteId>> Matches);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_MATCHING_H
