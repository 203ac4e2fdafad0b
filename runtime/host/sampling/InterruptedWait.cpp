//===- InterruptedWait.cpp - Waits that a tick has cut short --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/InterruptedWait.h"
#include "host/base/SignalAction.h"
#include "host/os/Tsc.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/SampleSignal.h"

namespace cygnet::runtime {

static uint64_t bitsOf(const sigset_t &Signals) { return Signals.__val[0]; }

void noteInterruption(SampledThread &State, const ucontext_t &Interrupted) {
  uint64_t Pending = 0, Blocked = bitsOf(Interrupted.uc_sigmask);
  if (kernel(SYS_rt_sigpending, &Pending, sizeof(Pending)) != 0 ||
      programHandlesSignals(Pending & ~Blocked))
    return;
  State.BlockedAtInterruption.store(Blocked);
  State.PendingAtInterruption.store(Pending);
  State.Interruptions.add(1);
}

InterruptibleWait::InterruptibleWait()
    : State(CallingThread ? samplingStateOf(*CallingThread) : nullptr),
      Interruptions(State ? State->Interruptions.load() : 0),
      StartTsc(tscIfAllowed()) {}

/// A tick that falls within the return from a handler of the program's looks
/// like one that has ended the wait. The program then counts on the wait to
/// end.
static bool mayHaveRunHandler(uint64_t Blocked) {
  constexpr uint64_t Faults = signalBit(SIGSEGV) | signalBit(SIGBUS) |
                              signalBit(SIGFPE) | signalBit(SIGILL) |
                              signalBit(SIGTRAP) | signalBit(SIGABRT);
  return programHandlesSignals(~Faults & ~Blocked);
}

bool InterruptibleWait::mustRepeat(const sigset_t *Mask) {
  if (!State || State->Interruptions.load() == Interruptions)
    return false;
  Interruptions = State->Interruptions.load();
  uint64_t Blocked = Mask ? bitsOf(*Mask) : State->BlockedAtInterruption.load();
  // If the sample has displaced a signal that the wait's mask lets through, the
  // repeated call ends at once and runs that signal's handler.
  bool WasDisplaced = programHandlesSignals(
      Mask ? State->PendingAtInterruption.load() & ~Blocked : 0);
  if (!WasDisplaced && mayHaveRunHandler(Blocked))
    return false;
  WaitedNs = static_cast<uint64_t>(
      double(lessOrZero(tscIfAllowed(), StartTsc)) * nsPerCycle());
  errno = SavedErrno;
  return true;
}

const timespec *InterruptibleWait::left(const timespec *Timeout) {
  constexpr time_t ForeverSeconds = time_t{1} << 32;
  if (!Timeout || !WaitedNs || Timeout->tv_sec >= ForeverSeconds)
    return Timeout;
  Rest = toTimespec(
      lessOrZero(Timeout->tv_sec * Second + Timeout->tv_nsec, WaitedNs));
  return &Rest;
}

int InterruptibleWait::leftMs(int TimeoutMs) const {
  return TimeoutMs > 0
             ? static_cast<int>(lessOrZero(TimeoutMs, WaitedNs / Millisecond))
             : TimeoutMs;
}

} // namespace cygnet::runtime
