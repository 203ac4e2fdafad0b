//===- Inlining.h - Differences that are probably the inliner's -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Calls are counted after inlining, so an edit anywhere may make a function
// come or go. It has probably been inlined if its caller has as many calls as
// before, and has taken over its callees or its time:
//
//   old   main > solve > step > sqrt        new   main > solve > sqrt
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_INLINING_H
#define CYGNET_COMMAND_DIFF_INLINING_H

#include "diff/Diff.h"

namespace cygnet {

/// A function that has a node beneath its caller in only one of the runs.
struct Inlining {
  PathId Path;
  /// The old run has the node and the new run lacks it. If false, it is the
  /// other way round.
  bool IsNowInlined;
  /// If this is false, the difference may as well be a call that was removed or
  /// added.
  bool HasEvidence;
  /// Path, and those beneath it whose functions were inlined with it.
  std::vector<PathId> Functions;
};

struct Inlinings {
  std::vector<Inlining> Found;
  /// For each path, whether an inlining in Found explains its change of calls.
  std::vector<bool> IsExplained;
};

Inlinings findInlining(const Diff &Both);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_INLINING_H
