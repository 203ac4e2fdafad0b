//===- Renames.h - Functions that have a new name -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A function that has vanished and one that is new are taken to be the same if
// they have the same callers and callees, and also agree in two of their file,
// their line and their calls, or in a number of calls that is more than one.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_RENAMES_H
#define CYGNET_COMMAND_DIFF_RENAMES_H

#include "model/Profile.h"

namespace cygnet {

/// Adds to \p Matches, which has the new site of each old one, the functions
/// that were probably renamed. Returns their new sites.
std::vector<SiteId>
matchRenamedFunctions(const Profile &Old, const Profile &New,
                      std::vector<std::optional<SiteId>> &Matches);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_RENAMES_H
