//===- Export.h - Profiles in other tools' formats ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_EXPORT_EXPORT_H
#define CYGNET_COMMAND_EXPORT_EXPORT_H

#include "profile/Profile.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// `main;f;g 12` for each path, with its own value of \p Weight.
void writeFolded(const Profile &Run, Metric Weight, llvm::raw_ostream &OS);

/// pprof's profile.proto with all weights, of which \p Weight is the default.
void writePprof(const Profile &Run, Metric Weight, llvm::raw_ostream &OS);

llvm::Error writeGzip(llvm::StringRef Content, llvm::raw_ostream &OS);

/// All that is known, in the schema of docs/command.md. \p PackPaths writes
/// each path as an array of its values, at a third the size, and their keys
/// once as `path_keys`.
void writeJson(const Profile &Run, llvm::raw_ostream &OS,
               bool PackPaths = false);

} // namespace cygnet

#endif // CYGNET_COMMAND_EXPORT_EXPORT_H
