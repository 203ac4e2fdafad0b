//===- CpuSampler.h - CPU time, sampled inside each thread ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A signal makes the thread note its own path and instruction. A thread starts
// with the tick timer alone. Once it has run for a while, the observer adds the
// task-clock event, and from then on the timer only places system time:
//
//   the thread   user user system user | user user system system user user
//   tick timer     T         T         |   -          T            -
//   event                              |  E    E                  E    E
//
// T and E are samples, and - is a tick that is ignored. The E stand for the
// thread's EventTime, and the T for the rest of its CPU time. But ticks can
// keep step with the program, so wherever they would place much time, the
// observer's looks place all of it (observer/Observer.h). T and E then only say
// which instructions that time was in.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_CPUSAMPLER_H
#define CYGNET_HOST_SAMPLING_CPUSAMPLER_H

#include "host/sampling/SampledThread.h"

namespace cygnet::runtime {

/// Returns null for a thread that is not sampled.
SampledThread *samplingStateOf(Thread &Sampled);

/// Starts or stops the timer and the event of a Running thread, as its CPU time
/// and the program's behaviour require. Only the observer calls this.
void maintainSources(Thread &Sampled, SampledThread &State)
    REQUIRES(Sampled.Lock);

/// Has the thread \p Tid, which has no Thread, take one at its next tick.
/// Returns the timer for that, which does not run if a signal could harm the
/// thread.
TickTimer inviteThread(long Tid);

/// Stops all threads' timers and events, until allowSampleSignals.
void forbidSampleSignals();
void allowSampleSignals();

/// Says that the program is about to make a thread with a stack of \p Bytes.
void noteThreadStack(size_t Bytes);

/// Calls \p Change, which is libc's `sigaltstack`. The program never sees
/// Cygnet's signal stack, and if it installs one that is too small for a
/// sample, this thread gets no more sample signals.
int changeSignalStack(int (*Change)(const stack_t *, stack_t *),
                      const stack_t *New, stack_t *Old);

/// Call this when the program has installed a handler with SA_ONSTACK, which
/// must not move to Cygnet's signal stacks. The calling thread gives its own up
/// at once, and each other thread at its next sample.
void giveUpSignalStacks();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_CPUSAMPLER_H
