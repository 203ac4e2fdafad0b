//===- Launcher.h - A process's place in an MPI job -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_LAUNCHER_H
#define CYGNET_HOST_OS_LAUNCHER_H

#include <stdint.h>

namespace cygnet::runtime {

struct JobPlace {
  /// The rank plus one, or 0 outside a job.
  uint64_t RankPlusOne = 0;
  /// The number of ranks, or 0 if the launcher does not tell.
  uint64_t Size = 0;
  /// A hash of the launcher's name for the job, or 0 if it has none.
  uint64_t Id = 0;

  /// The job has at least this many ranks.
  uint64_t leastSize() const { return Size ? Size : RankPlusOne; }

  /// A large job must not have all its ranks open a file at the same moment.
  bool isLarge() const { return leastSize() > 100; }
};

/// Reads the variables of the launcher, since the runtime knows no MPI library.
JobPlace findJobPlace();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_LAUNCHER_H
