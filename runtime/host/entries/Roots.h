//===- Roots.h - Entering a context root ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_ROOTS_H
#define CYGNET_HOST_ENTRIES_ROOTS_H

#include "host/tree/Context.h"

namespace cygnet::runtime {

struct EnteredRoot {
  /// The place for the calls of this entry.
  Context Inside;
  /// The node that has the root's times, or null if nothing is recorded.
  Node *Timed = nullptr;
};

/// Counts an entry of the root \p Site, and leaves the thread where it is.
EnteredRoot enterRoot(const layout::Site &Site);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_ROOTS_H
