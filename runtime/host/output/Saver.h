//===- Saver.h - Saving while the program runs ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_SAVER_H
#define CYGNET_HOST_OUTPUT_SAVER_H

#include <stdint.h>

namespace cygnet::runtime {

/// Starts the schedule of periodic saves. The save at the start of the process
/// took \p FirstSaveNs.
void scheduleSaves(uint64_t FirstSaveNs);

/// When the next save is due, by the monotonic clock.
uint64_t nextSaveNs();

/// Makes that save, unless it would have nothing new, and schedules the next.
void savePeriodically();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_SAVER_H
