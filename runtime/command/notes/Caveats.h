//===- Caveats.h - What is missing from a profile, or uncertain -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_CAVEATS_H
#define CYGNET_COMMAND_NOTES_CAVEATS_H

#include "model/Profile.h"
#include "notes/CaveatCodes.h"

namespace cygnet {

/// Returns the caveats that the runtime noted, and those that follow from the
/// figures.
std::vector<Caveat> caveats(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_CAVEATS_H
