//===- MpiSummary.h - How much time MPI took, and whose fault it was ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_MPISUMMARY_H
#define CYGNET_COMMAND_NOTES_MPISUMMARY_H

#include "notes/SlowRanks.h"

namespace cygnet {

/// The efficiencies of the POP method, from 0 to 1. A rank's useful time is
/// that outside MPI.
struct Efficiency {
  /// The mean useful time against the longest.
  double LoadBalance = 1;
  /// The longest useful time against the run's length.
  double Communication = 1;
  /// The part of the ranks' useful time in which OpenMP's threads are busy, if
  /// some rank has several.
  std::optional<double> OpenMP;

  double parallel() const { return LoadBalance * Communication; }
};

struct MpiSummary {
  /// The time of the threads that called MPI, and the parts of it in MPI, in
  /// MPI's waits, and in MPI_Init.
  uint64_t WholeNs = 0, MpiNs = 0, WaitNs = 0, StartNs = 0;
  std::optional<SlowRanks> Slow;
  /// This needs time that is not narrowed to roots.
  std::optional<Efficiency> Use;
};

/// Returns nothing if no MPI call was recorded.
std::optional<MpiSummary> summariseMpi(const Profile &Run);

/// Returns no sentence if no MPI call has any time.
std::vector<std::string> describeMpi(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_MPISUMMARY_H
