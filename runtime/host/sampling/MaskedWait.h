//===- MaskedWait.h - Waits that unblock signals for their duration -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `sigsuspend`, `ppoll` and their kin wait with another signal mask. The kernel
// puts the usual mask back as soon as it has chosen one handler to run. If a
// tick fell within the call, that handler is Cygnet's:
//
//   1. The program's SIGALRM ends the wait, and the call fails with EINTR.
//   2. The tick's signal is taken first, and the usual mask comes back.
//   3. SIGALRM is blocked again, and the program's handler has not run.
//
// So after such a tick, the wait's mask is installed once more for a moment.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_MASKEDWAIT_H
#define CYGNET_HOST_SAMPLING_MASKEDWAIT_H

#include "host/base/System.h"
#include <pthread.h>
#include <signal.h>

namespace cygnet::runtime {

/// The size of a signal mask, as the kernel takes it.
inline constexpr size_t KernelMaskBytes = sizeof(uint64_t);

/// Counts the ticks that the calling thread took just as a call was cut short.
uint64_t ticksAtInterruption();

/// Runs the handlers that \p Mask allows, if a tick has taken their place since
/// ticksAtInterruption gave \p TicksBefore.
void runDisplacedHandlers(const sigset_t &Mask, uint64_t TicksBefore);

/// Makes the system call \p Number, which waits with \p Mask unless that is
/// null. Gives its result or a negative `errno` value.
template <typename... Types>
long waitWithMask(const sigset_t *Mask, long Number, Types... Arguments) {
  uint64_t TicksBefore = ticksAtInterruption();
  // This makes the call a cancellation point, as libc's is.
  int CancelType;
  // NOLINTNEXTLINE(cert-pos47-c,concurrency-thread-canceltype-asynchronous)
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &CancelType);
  long Result = kernelForProgram(Number, Arguments...);
  pthread_setcanceltype(CancelType, &CancelType);
  if (Result == -EINTR && Mask)
    runDisplacedHandlers(*Mask, TicksBefore);
  return Result;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_SAMPLING_MASKEDWAIT_H
