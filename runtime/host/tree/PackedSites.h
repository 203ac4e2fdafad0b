//===- PackedSites.h - Reading the sites that probes keep packed ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_PACKEDSITES_H
#define CYGNET_HOST_TREE_PACKEDSITES_H

#include "host/tree/Sites.h"

namespace cygnet::runtime {

/// Returns the site that \p Packed stands for, and adds it if it is new.
/// Returns null at the memory limit.
const KnownSite *findOrAddSite(const layout::PackedSite &Packed)
    EXCLUDES(StructureLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_PACKEDSITES_H
