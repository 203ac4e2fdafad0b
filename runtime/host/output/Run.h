//===- Run.h - The processes that belong together -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A *run* is a profiled process and all that it starts. A program that is
// executed learns its run from the live profile of its own process or of an
// ancestor, so the environment needs no change. An orphan has no such ancestor,
// and finds the run's id in RLIMIT_LOCKS, a resource limit that has no other
// use.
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

/// Joins the run of the nearest profiled ancestor, or begins one from \p Seed.
void findRun(Run &Found, uint64_t Seed);

/// Names \p Joined in the live profile.
void announceRun(const Run &Joined);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_RUN_H
