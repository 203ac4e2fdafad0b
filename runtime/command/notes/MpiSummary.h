//===- MpiSummary.h - How much time MPI took, and whose fault it was ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_MPISUMMARY_H
#define CYGNET_COMMAND_NOTES_MPISUMMARY_H

#include "model/Profile.h"

namespace cygnet {

struct MpiSummary {
  /// The time of the threads that called MPI, and the parts of it in MPI, in
  /// MPI's waits, and in MPI_Init.
  uint64_t WholeNs = 0, MpiNs = 0, WaitNs = 0, StartNs = 0;
  /// The rank that the others wait for, as an index into Profile::Ranks, if one
  /// stands out.
  std::optional<size_t> AwaitedRank;
  /// The mean time that each of the others waited.
  uint64_t OthersWaitNs = 0;
  /// The site in which AwaitedRank works longest beyond the other ranks' mean.
  std::optional<SiteId> SlowSite;
  uint64_t SlowNs = 0, OthersNs = 0;
};

/// Returns nothing if no MPI call was recorded.
std::optional<MpiSummary> summariseMpi(const Profile &Run);

/// Returns no sentence if no MPI call has any time.
std::vector<std::string> describeMpi(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_MPISUMMARY_H
