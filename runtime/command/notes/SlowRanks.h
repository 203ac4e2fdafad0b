//===- SlowRanks.h - The ranks that the others wait for, and why ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The slow ranks are those that wait least. A path's *lead* is how much longer
// they are busy in and beneath it than the others. The whole lead is passed
// down the tree as *blame*, to the children that have a lead of their own:
//
//   main            +1.0 s   all the blame
//     exchange       0       none, so none for what is beneath it
//       pack_left   +1.7 s
//       pack_right  -1.7 s
//     compute       +1.0 s   all the blame
//
// The cause is the innermost function with a large part of the blame.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_NOTES_SLOWRANKS_H
#define CYGNET_COMMAND_NOTES_SLOWRANKS_H

#include "model/Profile.h"

namespace cygnet {

struct SlowRanks {
  /// Indices into Profile::Ranks. The first has waited least.
  std::vector<size_t> Ranks;
  /// The path from the top of a thread to the function or region that makes
  /// them slow. It is empty if none stands out.
  std::vector<SiteId> Cause;
  /// The mean time in and beneath that function, in these ranks and in the
  /// others.
  uint64_t SlowNs = 0, OthersNs = 0;
};

/// Returns nothing if the ranks' waits differ by little, or by no more than
/// their error.
std::optional<SlowRanks> findSlowRanks(const Profile &Run);

} // namespace cygnet

#endif // CYGNET_COMMAND_NOTES_SLOWRANKS_H
