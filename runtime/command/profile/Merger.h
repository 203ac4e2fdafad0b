//===- Merger.h - Adds files to a profile, one at a time ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Memory grows with the distinct paths and sites, not with the number of files.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_MERGER_H
#define CYGNET_COMMAND_PROFILE_MERGER_H

#include "profile/Reader.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cygnet {

class Merger {
public:
  /// The files of one MPI rank must come one after another.
  void add(const Records &File);
  Profile finish() &&;

private:
  SiteId intern(const format::Site &Record);
  void closeRank();

  Profile Merged;
  llvm::StringMap<SiteId> SiteIds;
  llvm::StringSet<> SeenNotes;
  /// Each site's figures in the rank that is being added.
  std::vector<Figures> OpenRank;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_MERGER_H
