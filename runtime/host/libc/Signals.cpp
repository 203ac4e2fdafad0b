//===- Signals.cpp - Wrappers that hide the handler of kill signals -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/process/KillSignals.h"

namespace cygnet::runtime {

static int setActionBy(decltype(real::sigaction) Call, int Signal,
                       const SignalAction *New, SignalAction *Old) {
  bool Sets = New;
  int Result = Call(Signal, New, Old);
  if (Result == 0 && Old)
    hideKillHandler(Signal, *Old);
  if (Result == 0 && Sets)
    catchIfDefault(Signal);
  return Result;
}

int wrapper::sigaction(int Signal, const SignalAction *New, SignalAction *Old) {
  return setActionBy(real::sigaction, Signal, New, Old);
}

int wrapper::__sigaction(int Signal, const SignalAction *New,
                         SignalAction *Old) {
  return setActionBy(real::__sigaction, Signal, New, Old);
}

static sighandler_t setHandlerBy(decltype(real::signal) Call, int Signal,
                                 sighandler_t Handler) {
  sighandler_t Old = hideKillHandler(Signal, Call(Signal, Handler));
  catchIfDefault(Signal);
  return Old;
}

sighandler_t wrapper::signal(int Signal, sighandler_t Handler) {
  return setHandlerBy(real::signal, Signal, Handler);
}

sighandler_t wrapper::bsd_signal(int Signal, sighandler_t Handler) {
  return setHandlerBy(real::bsd_signal, Signal, Handler);
}

sighandler_t wrapper::sysv_signal(int Signal, sighandler_t Handler) {
  return setHandlerBy(real::sysv_signal, Signal, Handler);
}

sighandler_t wrapper::__sysv_signal(int Signal, sighandler_t Handler) {
  return setHandlerBy(real::__sysv_signal, Signal, Handler);
}

sighandler_t wrapper::sigset(int Signal, sighandler_t Handler) {
  return setHandlerBy(real::sigset, Signal, Handler);
}

} // namespace cygnet::runtime
