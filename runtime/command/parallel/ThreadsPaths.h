//===- ThreadsPaths.h - The time of each thread's paths in one file -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_PARALLEL_THREADSPATHS_H
#define CYGNET_COMMAND_PARALLEL_THREADSPATHS_H

#include "estimate/Estimate.h"

namespace cygnet {

/// A merged tree adds the threads up, and so cannot tell which of them was
/// late. These figures keep them apart.
struct ThreadsPaths {
  ThreadsPaths(const Records &File, const Estimate &Times);

  /// All times are by the wall clock.
  struct OfThread {
    uint64_t WallNs = 0, WaitNs = 0;
    /// The time in and beneath MPI's calls, and the parts of it in waits, in
    /// MPI_Init, and in MPI_Finalize.
    uint64_t MpiNs = 0, MpiWaitNs = 0, StartNs = 0, EndNs = 0;
    /// The time outside MPI and outside all waits for other threads.
    uint64_t UsefulNs = 0;
    bool CallsMpi = false;
  };

  /// These are indexed by a record's position, from 1.
  std::vector<OfThread> Threads;
  /// The time in and beneath each path, without the waits for other threads or
  /// ranks.
  std::vector<uint64_t> BusyNs;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_PARALLEL_THREADSPATHS_H
