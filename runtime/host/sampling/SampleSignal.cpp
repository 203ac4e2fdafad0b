//===- SampleSignal.cpp - The signal that takes CPU samples ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SampleSignal.h"
#include "host/base/Lock.h"
#include "host/base/SignalAction.h"
#include "host/os/Tasks.h"

namespace cygnet::runtime {

static Shared<SampleHandler> InstalledHandler;
static Shared<RawHandler> LibcHandler;
/// With signals blocked, no handler of the program runs on Cygnet's signal
/// stack, or leaves a sample half taken by jumping out.
static Shared<uint64_t> BlockedInHandler{~uint64_t{0}};

static void handleSampleSignal(int Signal, siginfo_t *Cause, void *Frame) {
  CallInProgress Returning;
  if (Cause->si_code != SI_TKILL)
    InstalledHandler.load()(*Cause, *static_cast<ucontext_t *>(Frame));
  else if (RawHandler Handler = LibcHandler.load())
    Handler(Signal, Cause, Frame);
}

static bool takeSignal(bool AlsoFromOtherRuntime) {
  RawAction Previous{};
  if (!exchangeAction(SampleSignal, nullptr, &Previous))
    return false;
  uint64_t Blocked = BlockedInHandler.load();
  if (Previous.Handler == handleSampleSignal) {
    if (!(Previous.Mask & ~Blocked))
      return true;
  } else {
    // glibc's handler blocks no signals, so a handler with a mask is that of
    // another copy of this runtime. Two copies must not keep taking the signal
    // from each other, or each would pass signals on to the other.
    if (Previous.Mask && !AlsoFromOtherRuntime)
      return true;
    if (Previous.Flags & SA_SIGINFO)
      LibcHandler.store(Previous.Handler);
  }
  RawAction Action = actionFor(handleSampleSignal, Blocked);
  return exchangeAction(SampleSignal, &Action, nullptr);
}

bool installSampleHandler(SampleHandler Handler) {
  // gdb passes the signal on silently only once it has found glibc's thread
  // library, and each signal would stop the program for any tracer. valgrind
  // delivers it late, when it can cut a wait short.
  if (isTraced())
    return false;
  InstalledHandler.store(Handler);
  return takeSignal(/*AlsoFromOtherRuntime=*/true);
}

void reclaimSampleSignal() {
  if (InstalledHandler.load())
    takeSignal(/*AlsoFromOtherRuntime=*/false);
}

static void handleOverflow(int Signal, siginfo_t *Cause, void *) {
  if (Cause->si_code == SI_KERNEL)
    return;
  // A process has sent this SIGIO, so it is raised again with its default
  // action.
  RawAction Default{};
  exchangeAction(Signal, &Default, nullptr);
  kernel(SYS_tgkill, kernel(SYS_getpid), kernel(SYS_gettid), Signal);
}

bool catchQueueOverflow() {
  RawAction Old{}, Guard = actionFor(handleOverflow, ~uint64_t{0});
  if (!exchangeAction(SIGIO, nullptr, &Old))
    return false;
  // The program may have installed a handler between the two calls.
  if (!Old.Handler && exchangeAction(SIGIO, &Guard, &Old) && Old.Handler)
    exchangeAction(SIGIO, &Old, nullptr);
  return true;
}

void hideOverflowHandler(struct sigaction &Action) {
  if (Action.sa_sigaction == handleOverflow)
    Action = {};
}

bool programHandlesSignals(uint64_t Signals, unsigned long Flags) {
  // glibc keeps this signal for itself too.
  constexpr int CancelSignal = 32;
  Signals &= ~signalBit(CancelSignal) & ~signalBit(SampleSignal);
  for (; Signals; Signals &= Signals - 1)
    if (RawAction Action{};
        exchangeAction(__builtin_ctzll(Signals) + 1, nullptr, &Action) &&
        reinterpret_cast<uintptr_t>(Action.Handler) >
            reinterpret_cast<uintptr_t>(SIG_IGN) &&
        Action.Handler != handleOverflow && (Action.Flags & Flags) == Flags)
      return true;
  return false;
}

void discardPendingSamples() {
  RawAction Ignore{reinterpret_cast<RawHandler>(uintptr_t{1})}, Previous{};
  if (InstalledHandler.load() &&
      exchangeAction(SampleSignal, &Ignore, &Previous))
    exchangeAction(SampleSignal, &Previous, nullptr);
}

void letProfilingSignalThrough() {
  uint64_t Blocked = ~signalBit(SIGPROF);
  if (BlockedInHandler.exchange(Blocked) != Blocked)
    reclaimSampleSignal();
}

} // namespace cygnet::runtime
