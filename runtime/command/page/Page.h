//===- Page.h - The profile as one HTML page ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PAGE_PAGE_H
#define CYGNET_COMMAND_PAGE_PAGE_H

#include "diff/Diff.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// The page holds its style, its scripts and its data, and loads nothing.
/// The page has the text of the functions that \p Source names.
void writePage(const Profile &Run, const Iterations &Per,
               const std::optional<std::string> &Source, llvm::raw_ostream &OS);

/// Writes the HTML page of a diff, with a differential flame graph and the
/// diff's tables.
void writeDiffPage(const Diff &Both, llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_PAGE_PAGE_H
