//===- Tsc.h - The processor's clock, and its rate ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OS_TSC_H
#define CYGNET_HOST_OS_TSC_H

#include "host/base/Shared.h"

namespace cygnet::runtime {

/// This is true in a process that samples time, until it forbids itself to read
/// the TSC, as seccomp's strict mode does.
inline Shared<bool> MayReadTsc;

/// Returns 0 where that is forbidden.
inline uint64_t tscIfAllowed() { return MayReadTsc.load() ? readTsc() : 0; }

/// Sets MayReadTsc if the process may, and starts to measure the TSC's rate.
void startTsc();
/// Call this before the process forbids itself the TSC. The rate so far is
/// kept.
void stopTsc();

/// This is measured against the kernel's clock, over the run so far.
double nsPerCycle();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OS_TSC_H
