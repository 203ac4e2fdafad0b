//===- Causes.h - Where changes of calls and time start -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_CAUSES_H
#define CYGNET_COMMAND_DIFF_CAUSES_H

#include "diff/Diff.h"

namespace cygnet {

/// A path at which a change starts: its calls have grown by another factor than
/// its caller's.
struct Start {
  PathId Path;
  /// The calls that the change adds in and beneath the path, or saves if
  /// negative.
  double Calls;
};

/// Returns the paths at which changes start, the largest first. Leaves out
/// waits, the paths that \p IsExplained marks, and small changes beneath a
/// large one.
std::vector<Start> findStarts(const Diff &Both,
                              const std::vector<bool> &IsExplained);

/// Returns the paths whose time has changed, and not only through a callee's.
/// For Clock::Working, it leaves out changes that more or fewer calls explain.
std::vector<PathId> findTimeChanges(const Diff &Both, Clock Kind);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_CAUSES_H
