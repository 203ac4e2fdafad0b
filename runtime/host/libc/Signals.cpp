//===- Signals.cpp - Wrappers that hide the handler of kill signals -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"
#include "host/process/KillSignals.h"

namespace cygnet::runtime {

int wrapper::sigaction(int Signal, const SignalAction *New, SignalAction *Old) {
  bool Sets = New;
  int Result = real::sigaction(Signal, New, Old);
  if (Result == 0 && Old)
    hideKillHandler(Signal, *Old);
  if (Result == 0 && Sets)
    catchIfDefault(Signal);
  return Result;
}

static sighandler_t setHandlerBy(decltype(real::signal) Call, int Signal,
                                 sighandler_t Handler) {
  sighandler_t Old = hideKillHandler(Call(Signal, Handler));
  if (Handler == SIG_DFL)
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

// A handler with SA_RESETHAND often ends by sending its signal again. The
// kernel has then put the default action back, unseen.

int wrapper::raise(int Signal) {
  catchIfDefault(Signal);
  return real::raise(Signal);
}

int wrapper::kill(pid_t Pid, int Signal) {
  catchIfDefault(Signal);
  return real::kill(Pid, Signal);
}

} // namespace cygnet::runtime
