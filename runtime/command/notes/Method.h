//===- Method.h - What ran, and how it was measured -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_METHOD_H
#define CYGNET_COMMAND_NOTES_METHOD_H

#include "model/Profile.h"

namespace cygnet {

/// Returns a line such as `a.out: 4 ranks, 8 threads, 1.20s of wall-clock
/// time`.
std::string headline(const Profile &Run);

/// Returns sentences on how calls were counted and time was measured.
std::vector<std::string> methodNotes(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_METHOD_H
