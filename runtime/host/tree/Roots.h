//===- Roots.h - Entering a context root ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// With CYGNET_SAMPLE_EVERY=N, a root has up to three nodes in a thread's tree:
//
//   entry      1      2 ... N        N+1      N+2 ... 2N     2N+1
//   node       first  uncollected    plain    uncollected    plain
//
// The first entry often does what no other does, such as loading a table, so it
// stands only for itself. Beneath the uncollected node no call is counted, but
// samples fall on it, so the root's whole time is measured and not estimated.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_ROOTS_H
#define CYGNET_HOST_TREE_ROOTS_H

#include "host/tree/Context.h"

namespace cygnet::runtime {

/// Counts an entry of the root \p Site, and gives the place for its calls.
/// It fills in \p Entry but for the time. The Root is null if nothing is
/// recorded.
Context enterRoot(const layout::Site &Site, layout::RootEntry &Entry);

/// From now on, only calls beneath context roots are collected.
void collectBeneathRootsOnly();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_ROOTS_H
