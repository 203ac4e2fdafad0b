//===- Cleanup.h - Which leftovers a process finishes ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_CLEANUP_H
#define CYGNET_HOST_OUTPUT_CLEANUP_H

#include <stdint.h>

namespace cygnet::runtime {

/// Finishes the profiles of the dead processes of the run \p RunId, and those
/// of all this user's runs if many are waiting or their folder is short of
/// space. It looks only for processes that started at \p SinceTicks or later.
void finishLeftovers(uint64_t RunId, uint64_t SinceTicks = 0);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_CLEANUP_H
