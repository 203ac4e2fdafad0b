//===- Estimate.h - The times of one file ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This step turns samples into nanoseconds, once, and changes no record. The
// whole run decides how much time a sample stands for. If the file is narrowed
// to a span, only the samples that are left in its timeline count.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_ESTIMATE_ESTIMATE_H
#define CYGNET_COMMAND_ESTIMATE_ESTIMATE_H

#include "estimate/CodeSplit.h"
#include "estimate/TimePlacement.h"

namespace cygnet {

/// Each vector is parallel to the file's records of the same kind, except
/// Paths and Splits.
struct Estimate {
  struct ThreadsTime {
    Metrics Whole;
    /// The part of Whole that no sample puts on a path.
    Metrics Unsampled;
  };
  struct PathsTime {
    /// Positions, from 1. Path is 0 for time outside all paths.
    uint64_t Thread, Path;
    format::SampleRole Role;
    Metrics Time;
  };

  std::vector<ThreadsTime> Threads;
  /// One path may have several elements here.
  std::vector<PathsTime> Paths;
  /// This is filled only if a span or EstimateOptions needs it.
  std::vector<Metrics> Moments;
  /// These divide the CPU time of Paths, in the threads that are shown.
  std::vector<CodeSplit> Splits;
  CpuAccount Account = {};
  /// The CPU time of the whole process.
  uint64_t CpuNs = 0;
};

struct EstimateOptions {
  /// Only a view of the timeline needs its moments.
  bool KeepsTimeline = false;
};

/// Returns whether a record of \p Count threads is one thread whose recorded
/// time, \p WallNs, covers its \p Life. Only then are its times fitted to a
/// span.
bool isWholeLifeRecorded(uint64_t Count, TimeSpan Life, uint64_t WallNs);

/// \p IsThreadShown is indexed by a thread's position, from 1.
Estimate estimateTimes(const Records &File,
                       const std::vector<bool> &IsThreadShown,
                       EstimateOptions Options);

} // namespace cygnet

#endif // CYGNET_COMMAND_ESTIMATE_ESTIMATE_H
