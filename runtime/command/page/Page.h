//===- Page.h - The profile as one HTML page ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PAGE_PAGE_H
#define CYGNET_COMMAND_PAGE_PAGE_H

#include "profile/Profile.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// The page holds its style, its scripts and the JSON export, and loads
/// nothing.
void writePage(const Profile &Run, llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_PAGE_PAGE_H
