//===- Run.h - The processes that belong together -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *run* is a profiled process and all that it starts. Programs that it
// executes learn of it from the variable CYGNET_RUN, which is ID:HASH:FOLDER.
// The hash is that of CYGNET_PROFILE_FILE.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_RUN_H
#define CYGNET_HOST_OUTPUT_RUN_H

#include "host/base/Text.h"

namespace cygnet::runtime {

struct Run {
  uint64_t Id = 0;
  /// Whether another process began the run.
  bool IsInherited = false;
  /// Whether that process has the same CYGNET_PROFILE_FILE as this one.
  bool SharesFileName = false;
  /// Relative paths of profiles start here, wherever the process moves.
  PathString Folder;
};

/// Joins the run that the environment names, or begins one with \p NewId.
void findRun(Run &Found, uint64_t NewId);

/// Names \p Joined in the environment. \p FirstEnvironment is the array that
/// the kernel gave the process.
void announceRun(const Run &Joined, char **FirstEnvironment);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_RUN_H
