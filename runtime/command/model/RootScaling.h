//===- RootScaling.h - Estimating all entries of a root -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With CYGNET_SAMPLE_EVERY, only some entries of a root have paths. Of 1,000
// entries, say the first and 9 later ones were collected:
//
//   first entry        stands for itself     calls x 1     time x 1
//   9 later entries    stand for 999         calls x 111   time x (T + U) / T
//
// T is the time of those 9, and U the time that was sampled in the 990 others.
// So a root's total time is measured, and only its division is an estimate.
// Format 1 has neither a first entry nor U, and scales times as it does calls.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_ROOTSCALING_H
#define CYGNET_COMMAND_MODEL_ROOTSCALING_H

#include "model/CallTree.h"

namespace cygnet {

/// The entries of one root, in all threads of a process.
struct EntryCounts {
  uint64_t All = 0;
  uint64_t First = 0;
  /// The collected entries that were not a thread's first.
  uint64_t Later = 0;
};

/// One process's paths, split by the kind of entry that they are beneath.
struct UnscaledTrees {
  /// The paths beneath later entries, and all paths that are beneath no root.
  CallTree Later;
  CallTree First;
  std::map<SiteId, Metrics> Uncollected;
  std::map<SiteId, EntryCounts> Entries;
  /// Whether the time of uncollected entries was sampled.
  bool HasUncollectedTime = false;
};

CallTree scaleByRoots(UnscaledTrees Trees);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_ROOTSCALING_H
