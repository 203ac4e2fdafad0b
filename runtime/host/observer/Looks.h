//===- Looks.h - Looking at one thread ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_LOOKS_H
#define CYGNET_HOST_OBSERVER_LOOKS_H

#include "host/observer/Pace.h"
#include "host/sampling/CpuSampler.h"

namespace cygnet::runtime {

/// Counts \p Look if the thread is running, by a kind that says whether the
/// look was a random sample. \p IsLate says that it cannot be one.
void lookForCpuTime(Thread &Seen, SampledThread &State, Sample Look,
                    bool IsLate) REQUIRES(Seen.Lock);

/// Counts \p Look if the thread is blocked or waits for a core. It also decides
/// what is to place the thread's CPU time, and adds to \p Found.
void lookForTimeOffCpu(Thread &Seen, SampledThread &State, Sample Look,
                       LookResult &Found) REQUIRES(Seen.Lock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_LOOKS_H
