//===- Jobs.h - Telling the runs and MPI jobs in a folder apart -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Not all launchers name their jobs. But all ranks of a job run at the same
// time, and no rank is in it twice.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_JOBS_H
#define CYGNET_COMMAND_READ_JOBS_H

#include "read/Records.h"
#include <map>

namespace cygnet {

struct Job {
  /// The first process of each rank, by its rank.
  std::map<uint64_t, const ProcessInfo *> Ranks;
  /// The number of ranks that the launcher reported, or else the highest rank
  /// plus one.
  uint64_t Size = 0;
};

/// Returns the jobs that \p Processes belong to, with the latest last.
std::vector<Job> findJobs(llvm::ArrayRef<ProcessInfo> Processes);

/// Returns the profile that was written last, those of the processes that
/// started it or that it started, and under MPI those of the ranks that ran
/// beside it.
std::vector<ProcessInfo> latestRun(llvm::ArrayRef<ProcessInfo> All);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_JOBS_H
