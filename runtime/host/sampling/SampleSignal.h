//===- SampleSignal.h - The signal that takes CPU samples -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The signal is number 33, which glibc keeps for itself to pass `setuid` on to
// all threads. Through libc, a program can neither block it, wait for it, reset
// it nor handle it, so it is never left pending to break a later `ppoll`.
// glibc's own uses come from `tgkill` and are passed on to its handler, which
// in turn ignores all others.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_SAMPLESIGNAL_H
#define CYGNET_HOST_SAMPLING_SAMPLESIGNAL_H

#include <signal.h>
#include <stdint.h>

namespace cygnet::runtime {

inline constexpr int SampleSignal = 33;

using SampleHandler = void (*)(const siginfo_t &Cause, ucontext_t &Interrupted);

/// Returns false if the signal cannot be used in this process.
bool installSampleHandler(SampleHandler Handler);

/// glibc installs its handler when the program makes its first thread. This
/// puts Cygnet's back in front of it.
void reclaimSampleSignal();

/// If the user's queue of signals is full, the kernel sends SIGIO in place of
/// an event's signal. This keeps that from killing the program, with a handler
/// while SIGIO has its default action. Returns false if it cannot.
bool catchQueueOverflow();

/// If \p Action has the SIGIO handler of catchQueueOverflow, replaces it by the
/// default action.
void hideOverflowHandler(struct sigaction &Action);

/// Whether the program has a handler with all these \p Flags, for one of the
/// \p Signals.
bool programHandlesSignals(uint64_t Signals, unsigned long Flags = 0);

/// Ignores the signal for a moment, which takes it off every thread's queue.
void discardPendingSamples();

/// Lets SIGPROF interrupt a sample from now on. While a thread blocks it, the
/// kernel hands it to another thread, and may cut that one's sleep short.
void letProfilingSignalThrough();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_SAMPLESIGNAL_H
