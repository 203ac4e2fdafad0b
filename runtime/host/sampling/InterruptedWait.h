//===- InterruptedWait.h - Waits that a tick has cut short ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The signal of a tick that falls within a system call is delivered when the
// call returns. That ends no wait, but it changes how one ends:
//
// - After a stop and a continue, the kernel would restart a call such as
//   `poll`. Since a handler runs, the call fails with EINTR.
// - `sigsuspend` and `ppoll` wait with another signal mask, and the kernel puts
//   the usual one back once it has chosen a handler. If that is Cygnet's, the
//   signal that ended the wait is blocked again, and its handler has not run.
//
// In both cases the call is repeated, if no handler of the program's can have
// run. A program that has such a handler expects EINTR anyway.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_INTERRUPTEDWAIT_H
#define CYGNET_HOST_SAMPLING_INTERRUPTEDWAIT_H

#include "host/sampling/SampledThread.h"

namespace cygnet::runtime {

/// The sample handler calls this if it has interrupted a system call that fails
/// with EINTR.
void noteInterruption(SampledThread &State, const ucontext_t &Interrupted);

/// One call of the program's that may wait, with its repetitions.
class InterruptibleWait {
public:
  InterruptibleWait();

  /// Whether the call that has just failed is to be made again. \p Mask is the
  /// signal mask that it waits with, if it has one.
  bool mustRepeat(const sigset_t *Mask = nullptr);

  /// These return what is left of a timeout. The first time, that is all of it.
  const timespec *left(const timespec *Timeout);
  int leftMs(int TimeoutMs) const;

private:
  SampledThread *State;
  uint64_t Interruptions, StartTsc, WaitedNs = 0;
  int SavedErrno = errno;
  timespec Rest;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_INTERRUPTEDWAIT_H
