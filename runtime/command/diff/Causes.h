//===- Causes.h - Where changes start, and whether they are too large -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_DIFF_CAUSES_H
#define CYGNET_COMMAND_DIFF_CAUSES_H

#include "diff/Diff.h"

namespace cygnet {

/// A path whose calls have changed by other than its caller's have.
struct Start {
  PathId Path;
  /// The calls in and beneath it that this has added, or saved if negative.
  double Calls;
};

/// The largest come first. It leaves out waits, the paths that \p IsExplained
/// marks, and small changes beneath a large one.
std::vector<Start> findStarts(const Diff &Both,
                              const std::vector<bool> &IsExplained);

/// The paths whose time has changed, and not only through one callee's. For the
/// time at work, it leaves out what more or fewer calls explain.
std::vector<PathId> findTimeChanges(const Diff &Both, Clock Kind);

/// Calls that have grown past a limit.
struct Excess {
  std::string Name;
  uint64_t OldCalls, NewCalls;
};

/// Looks at all calls together, and at each function that has 1% of them or
/// more in either run. Waits do not count, since their calls follow the clock.
/// The calls on devices are looked at in the same way, by themselves.
std::vector<Excess> findExcess(const Diff &Both, double Percent);

} // namespace cygnet

#endif // CYGNET_COMMAND_DIFF_CAUSES_H
