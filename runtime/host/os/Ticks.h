//===- Ticks.h - The processor's clock, and its rate ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_TICKS_H
#define CYGNET_HOST_OS_TICKS_H

#include "host/base/Shared.h"

namespace cygnet::runtime {

/// This is true in a process that samples time, until it forbids itself to read
/// the processor's clock, as seccomp's strict mode does.
inline Shared<bool> MayReadTicks;

/// Gives 0 where that is forbidden.
inline uint64_t ticksIfAllowed() {
  return MayReadTicks.load() ? readTicks() : 0;
}

/// Sets MayReadTicks if the process may, and starts to measure their rate.
void startTicks();
/// Call this before the process forbids them. Their rate so far is kept.
void stopTicks();

/// This is measured against the kernel's clock, over the run so far.
double nsPerTick();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_TICKS_H
