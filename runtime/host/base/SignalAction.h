//===- SignalAction.h - Signal handlers without libc ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_SIGNALACTION_H
#define CYGNET_HOST_BASE_SIGNALACTION_H

#include "host/base/System.h"

#include <signal.h>

namespace cygnet::runtime {

using RawHandler = void (*)(int, siginfo_t *, void *);

/// The kernel's `struct sigaction`. All zeros are the default action.
struct RawAction {
  RawHandler Handler;
  unsigned long Flags;
  void *ReturnCode;
  uint64_t Mask;
};

/// An action that runs \p Handler on the thread's signal stack.
inline RawAction actionFor(RawHandler Handler, uint64_t Blocked) {
  constexpr unsigned long HasReturnCode = 0x04000000;
  return {Handler,
          SA_SIGINFO | SA_ONSTACK | SA_RESTART |
              (signalReturnCode() ? HasReturnCode : 0),
          signalReturnCode(), Blocked};
}

/// Either action may be null. Returns false if the kernel refuses.
inline bool exchangeAction(int Signal, const RawAction *New, RawAction *Old) {
  return kernel(SYS_rt_sigaction, Signal, New, Old, sizeof(New->Mask)) == 0;
}

constexpr uint64_t signalBit(int Signal) { return uint64_t{1} << (Signal - 1); }

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_SIGNALACTION_H
