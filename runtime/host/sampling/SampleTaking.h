//===- SampleTaking.h - What the sample handler records -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SAMPLETAKING_H
#define CYGNET_HOST_SAMPLING_SAMPLETAKING_H

#include "host/sampling/SampledThread.h"

namespace cygnet::runtime {

// These run in the signal handler of the thread \p Sampled.
void takeEventSample(Thread &Sampled, SampledThread &State,
                     const ucontext_t &Interrupted);
void takeTickSample(Thread &Sampled, SampledThread &State,
                    const ucontext_t &Interrupted);

/// Makes the next tick sample of the thread \p Tid count from now.
void restartTickSamples(long Tid, SampledThread &State);

/// The mean CPU time between two event samples, over all threads.
uint64_t meanEventPeriodNs();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SAMPLETAKING_H
