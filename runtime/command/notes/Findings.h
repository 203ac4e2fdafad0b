//===- Findings.h - What stands out, and what to look at next -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_FINDINGS_H
#define CYGNET_COMMAND_NOTES_FINDINGS_H

#include "model/Profile.h"

namespace cygnet {

/// Returns a sentence on the chief cost, if there is one, and then the command
/// that is most worth running next. \p Inputs are the files and folders that
/// the user has named.
std::vector<std::string> describeFindings(const Profile &Run,
                                          llvm::ArrayRef<std::string> Inputs);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_FINDINGS_H
