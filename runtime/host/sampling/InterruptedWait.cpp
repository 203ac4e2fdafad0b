//===- InterruptedWait.cpp - Waits that a tick has cut short --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/InterruptedWait.h"
#include "host/base/SignalAction.h"
#include "host/base/Ticks.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/SampleSignal.h"
#include <sys/single_threaded.h>

namespace cygnet::runtime {

static uint64_t bitsOf(const sigset_t &Signals) { return Signals.__val[0]; }

void noteInterruption(SampledThread &State, const ucontext_t &Interrupted) {
  uint64_t Pending = 0;
  if (kernel(SYS_rt_sigpending, &Pending, sizeof(Pending)) != 0 ||
      programHandlesSignals(Pending & ~bitsOf(Interrupted.uc_sigmask)))
    return;
  State.PendingAtInterruption.store(Pending);
  State.LoneInterruptions.add(1);
}

InterruptibleWait::InterruptibleWait()
    : State(CallingThread ? samplingStateOf(*CallingThread) : nullptr),
      Interruptions(State ? State->LoneInterruptions.load() : 0),
      StartTicks(ticksIfAllowed()) {}

/// While this thread took its sample, the kernel may have handed the signal
/// that ended its wait to another. The program then counts on the wait to end.
static bool mayHaveLostSignal() {
  constexpr uint64_t Faults = signalBit(SIGSEGV) | signalBit(SIGBUS) |
                              signalBit(SIGFPE) | signalBit(SIGILL) |
                              signalBit(SIGTRAP) | signalBit(SIGABRT);
  return !__atomic_load_n(&__libc_single_threaded, __ATOMIC_RELAXED) &&
         programHandlesSignals(~Faults);
}

bool InterruptibleWait::mustRepeat(const sigset_t *Mask) {
  if (!State || State->LoneInterruptions.load() == Interruptions)
    return false;
  Interruptions = State->LoneInterruptions.load();
  bool WasDisplaced = Mask && (State->PendingAtInterruption.load() &
                               ~bitsOf(*Mask) & ~signalBit(SampleSignal));
  if (!WasDisplaced && mayHaveLostSignal())
    return false;
  WaitedNs = static_cast<uint64_t>(
      double(advance(StartTicks, ticksIfAllowed())) * nsPerTick());
  errno = SavedErrno;
  return true;
}

const timespec *InterruptibleWait::left(const timespec *Timeout) {
  constexpr time_t ForeverSeconds = time_t{1} << 32;
  if (!Timeout || !WaitedNs || Timeout->tv_sec >= ForeverSeconds)
    return Timeout;
  Rest = toTimespec(
      advance(WaitedNs, Timeout->tv_sec * Second + Timeout->tv_nsec));
  return &Rest;
}

int InterruptibleWait::leftMs(int TimeoutMs) const {
  return TimeoutMs > 0
             ? static_cast<int>(advance(WaitedNs / Millisecond, TimeoutMs))
             : TimeoutMs;
}

} // namespace cygnet::runtime
