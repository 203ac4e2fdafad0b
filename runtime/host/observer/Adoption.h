//===- Adoption.h - Finding threads that run no probe ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A library's or a host's threads may never run a probe, yet their time belongs
// in the profile. The observer finds those that use CPU time, and has each take
// a signal, in whose handler it gets a Thread. It is then sampled as any other
// is. Threads that hardly run are left alone, and cost nothing.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OBSERVER_ADOPTION_H
#define CYGNET_HOST_OBSERVER_ADOPTION_H

#include <stdint.h>

namespace cygnet::runtime {

/// Says that the process has used \p CpuNs more than its known threads. Once
/// that is much, this searches for the other threads. Only the observer calls
/// it.
void noteUnknownCpuTime(uint64_t CpuNs);

/// Takes back the signals that threads have yet to get. The observer must be
/// paused.
void withdrawInvitations();

/// Call this at the start, and in a forked child.
void restartAdoption();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OBSERVER_ADOPTION_H
