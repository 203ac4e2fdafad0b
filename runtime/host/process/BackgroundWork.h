//===- BackgroundWork.h - What the runtime's thread does ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_PROCESS_BACKGROUNDWORK_H
#define CYGNET_HOST_PROCESS_BACKGROUNDWORK_H

#include <stdint.h>

namespace cygnet::runtime {

/// Starts to look at the threads and to save periodically, unless time is off.
/// Call this again in a forked child. Opening the file took \p FirstSaveNs.
void startBackgroundWork(uint64_t FirstSaveNs);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_PROCESS_BACKGROUNDWORK_H
