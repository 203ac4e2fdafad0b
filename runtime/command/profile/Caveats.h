//===- Caveats.h - What a reader must know of the figures -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PROFILE_CAVEATS_H
#define CYGNET_COMMAND_PROFILE_CAVEATS_H

#include "profile/Profile.h"

namespace cygnet {

/// What is missing from the profile or estimated in it, a sentence each.
std::vector<std::string> caveats(const Profile &Run);

/// How calls were counted and time was measured, a sentence each.
std::vector<std::string> methodNotes(const Profile &Run);

/// `a.out: 4 ranks, 8 threads, 1.20s of wall-clock time`
std::string headline(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_PROFILE_CAVEATS_H
