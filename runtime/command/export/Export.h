//===- Export.h - Profiles in other tools' formats ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_EXPORT_EXPORT_H
#define CYGNET_COMMAND_EXPORT_EXPORT_H

#include "model/Profile.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cygnet {

/// Writes a line such as `main;f;g 12` for each path, with its self value of
/// \p Weight.
void writeFolded(const Profile &Run, Metric Weight, llvm::raw_ostream &OS);

/// Writes pprof's profile.proto with all weights, of which \p Weight is the
/// default. \p Run must have been merged with its threads apart.
void writePprof(const Profile &Run, Metric Weight, llvm::raw_ostream &OS);

/// Writes callgrind's format. \p Run must have its recursive calls, and no
/// frames.
void writeCallgrind(const Profile &Run, llvm::raw_ostream &OS);

llvm::Error writeGzip(llvm::StringRef Content, llvm::raw_ostream &OS);

/// Writes the whole profile, in the schema of docs/reference/json.md. The
/// HTML page passes false for \p WithPaths, since it has the paths in a form of
/// its own.
void writeJson(const Profile &Run, llvm::raw_ostream &OS,
               bool WithPaths = true);

/// Writes the timeline in Chrome's trace event format, with a track for each
/// thread.
void writeTrace(const Profile &Run, llvm::raw_ostream &OS);

} // namespace cygnet

#endif // CYGNET_COMMAND_EXPORT_EXPORT_H
