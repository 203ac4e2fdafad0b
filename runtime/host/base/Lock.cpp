//===- Lock.cpp - Mutexes that signal handlers may take -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Lock.h"
#include "host/base/System.h"
#include <signal.h>

namespace cygnet::runtime {

SignalBlock::SignalBlock() {
  uint64_t AllSignals = ~uint64_t{0};
  IsBlocking = kernel(SYS_rt_sigprocmask, SIG_SETMASK, &AllSignals,
                      &PreviousMask, sizeof(AllSignals)) == 0;
}

SignalBlock::~SignalBlock() {
  // A seccomp filter that was installed meanwhile must not leave the program's
  // signals blocked.
  if (IsBlocking)
    kernelForProgram(SYS_rt_sigprocmask, SIG_SETMASK, &PreviousMask, nullptr,
                     sizeof(PreviousMask));
}

CYGNET_ANNOTATE(no_thread_safety_analysis) void Mutex::lock() {
  // A vfork child shares its parent's thread pointer. If it is killed while it
  // holds the mutex, the parent seems to be the owner, and must not wait.
  for (unsigned Tries = 0;
       !Owner.exchangeIf(nullptr, __builtin_thread_pointer()) &&
       !isHeldByCaller();)
    backOff(Tries++);
}

void backOff(unsigned Tries) {
  // Yielding alone would starve an owner of lower real-time priority.
  constexpr unsigned Yields = 20;
  if (Tries < Yields)
    kernel(SYS_sched_yield);
  else
    sleepUntil(monotonicNs() + 50 * Microsecond);
}

} // namespace cygnet::runtime
