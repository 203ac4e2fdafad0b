//===- SampleSignal.cpp - The signal that takes CPU samples ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SampleSignal.h"
#include "host/base/Lock.h"
#include "host/base/SignalAction.h"
#include "host/base/Tasks.h"
#include <sys/auxv.h>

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
    // glibc's handler blocks nothing. Two copies of this runtime must not take
    // turns, or each would end up passing signals on to the other.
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
  // library, which in a static program it often does not.
  bool IsStatic = getauxval(AT_BASE) == 0;
  if (!SafeTimerKernel || (IsStatic && isTraced()))
    return false;
  InstalledHandler.store(Handler);
  return takeSignal(/*AlsoFromOtherRuntime=*/true);
}

void reclaimSampleSignal() {
  if (InstalledHandler.load())
    takeSignal(/*AlsoFromOtherRuntime=*/false);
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
