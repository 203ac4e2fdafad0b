//===- Saver.h - Saving while the program runs ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_SAVER_H
#define CYGNET_HOST_OUTPUT_SAVER_H

#include "host/base/Shared.h"

namespace cygnet::runtime {

/// The pause before the next periodic save, for a feature that must fetch its
/// figures in time. All fields are 0 in a process that saves only at its end.
struct Pause {
  Shared<uint64_t> StartNs, LastQuarterNs;
  /// The start of the pause before this one.
  Shared<uint64_t> EarlierStartNs;
};
inline Pause SavePause;

/// When the next save is due, by the monotonic clock.
uint64_t nextSaveNs();

/// Makes the save that is due, unless it would have nothing new, and schedules
/// the next.
void savePeriodically();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_SAVER_H
