//===- Caveats.h - What is missing from a profile, or uncertain -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_CAVEATS_H
#define CYGNET_COMMAND_PROFILE_CAVEATS_H

#include "profile/Profile.h"

namespace cygnet {

struct Caveat {
  /// One word that a script can test for, such as `incomplete`.
  llvm::StringRef Code;
  std::string Sentence;
};

/// What the runtime noted, and what follows from the figures.
std::vector<Caveat> caveats(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_CAVEATS_H
