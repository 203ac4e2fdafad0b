//===- RecursionLimit.h - Keeping recursion's paths few -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime repeats a function on a path wherever merging the call into the
// function's earlier frame would lose another function's time. Each place where
// a cycle is re-entered then starts a copy of the cycle, and a grammar with
// many such places has many copies:
//
//   expr > primary > expr ...            one round, for parentheses
//   expr > primary > call > expr ...     another, for arguments
//
// The *shortest* tree has no such rounds: a recursive call goes back to the
// function's first frame. Rounds are kept, those with the most calls first,
// until the tree is twice that size. The rest go to the shortest tree's paths.
// Each function's own figures are taken before this, and so stay whole.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_MODEL_RECURSIONLIMIT_H
#define CYGNET_COMMAND_MODEL_RECURSIONLIMIT_H

#include "model/Profile.h"

namespace cygnet {

/// Returns whether any round was removed. \p Tree must have its totals from
/// addUp(), and has them afterwards too.
bool limitRecursiveRounds(CallTree &Tree, llvm::ArrayRef<Site> Sites);

} // namespace cygnet

#endif // CYGNET_COMMAND_MODEL_RECURSIONLIMIT_H
