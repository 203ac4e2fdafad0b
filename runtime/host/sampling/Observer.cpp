//===- Observer.cpp - Time off the CPU, seen from outside -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/Observer.h"
#include "host/base/Random.h"
#include "host/sampling/CpuSampler.h"
#include "host/sampling/Pace.h"
#include "host/sampling/SampleSignal.h"
#include "host/threads/Part.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include <sched.h>
#include <sys/prctl.h>
#include <sys/uio.h>

namespace cygnet::runtime {

/// A thread counts as unsampled once it has run this long without a signal.
/// That is three ticks of the slowest kernel.
static constexpr uint64_t UnsampledAfterNs = 30 * Millisecond;

/// Returns the time for which a thread has not run, since its last sample or
/// the last look. \p LagNs is the monotonic clock less its CPU clock.
static uint64_t recentOffCpuNs(const SampledThread &State,
                               const LastLook &Before, uint64_t LagNs) {
  return lessOrZero(LagNs, larger(Before.LagNs, State.LagNs.load()));
}

static SampleKind findState(long Tid, uint64_t CpuNs, SampledThread &State) {
  const LastLook &Before = State.Look;
  // A blocked thread that has not run since is taken to be blocked still, which
  // makes a pool of sleeping threads cheap to look at.
  if (CpuNs == Before.CpuNs && Before.BlockedAt)
    return SampleKind::Blocked;
  if (readClockNs(cpuClockOf(Tid)) != CpuNs)
    return SampleKind::Running;
  // A look stops a thread that is pinned to its core, and reading /proc would
  // double that pause. So a thread that has run since the last look, without a
  // block and until a context switch ago, is taken to be ready.
  constexpr uint64_t SwitchNs = 50 * Microsecond;
  bool SamplesSawBlock = State.Blocks.load() != Before.Blocks;
  if (!SamplesSawBlock &&
      recentOffCpuNs(State, Before, lessOrZero(monotonicNs(), CpuNs)) <
          SwitchNs)
    return SampleKind::Ready;
  if (!isRunnable(Tid))
    return SampleKind::Blocked;
  // This test saves two more reads of /proc for busy threads that compete for
  // cores.
  bool MayHaveBlocked =
      CpuNs != Before.CpuNs &&
      (SamplesSawBlock || State.SignalsTaken.load() == Before.SignalsTaken);
  return MayHaveBlocked && State.WakeUp.isDuringLook(readContextSwitches(Tid))
             ? SampleKind::Blocked
             : SampleKind::Ready;
}

/// A thread whose first probe ran after its destructors ends without notice,
/// and its variables may be unmapped or reused at any moment. So this has the
/// kernel copy them. Returns no place if the thread has gone.
static Context readPlace(Thread &Seen) REQUIRES(Seen.Lock) {
  // The main thread's variables outlive it.
  if (Seen.Stack.isMain())
    return Context::ofThread(*Seen.Slots);
  layout::ThreadSlots Slots{};
  Thread *Owner = nullptr;
  iovec Copies[] = {{&Slots, sizeof(Slots)}, {&Owner, sizeof(void *)}};
  iovec Originals[] = {{Seen.Slots, sizeof(Slots)},
                       {Seen.OwnVariable, sizeof(void *)}};
  long Result =
      kernel(SYS_process_vm_readv, Seen.Tid.load(), Copies, 2, Originals, 2, 0);
  if (Result == -EPERM || Result == -ENOSYS)
    return Context::ofThread(*Seen.Slots);
  return Owner == &Seen ? Context::ofThread(Slots) : Context();
}

/// Whether a thread that has no core ran until the observer woke up. It has
/// then lost its core to this very look, which says nothing about the program.
static bool ranUntilLook(const SampledThread &State, const LastLook &Before) {
  constexpr uint64_t LongestWakeUpNs = 200 * Microsecond;
  return recentOffCpuNs(State, Before, State.Look.LagNs) < LongestWakeUpNs;
}

static void lookAtThread(Thread &Seen, SampledThread &State, Sample Look,
                         LookResult &Found) REQUIRES(Seen.Lock) {
  long Tid = Seen.Tid.load();
  uint64_t CpuNs = readClockNs(cpuClockOf(Tid));
  // A thread whose first probe ran after its destructors ends without notice.
  if (!CpuNs && !isAlive(Tid))
    return endThread(Seen);
  LastLook Before = State.Look;
  Context Place =
      CpuNs == Before.CpuNs && Before.Place ? Before.Place : readPlace(Seen);
  if (!Place)
    return;
  SampleKind Kind = findState(Tid, CpuNs, State);

  uint64_t UsedNs = lessOrZero(CpuNs, Before.CpuNs);
  uint64_t Signals = State.SignalsTaken.load();
  State.Look = {CpuNs,
                Place,
                nullptr,
                Signals,
                Signals == Before.SignalsTaken ? Before.UnsampledNs + UsedNs
                                               : 0,
                State.Blocks.load(),
                lessOrZero(monotonicNs(), CpuNs)};
  if (Kind == SampleKind::Blocked)
    State.Look.BlockedAt = Place.node() ? Place.node() : &Seen.Paths.Top;
  Found.HasChanged |= State.Look.BlockedAt != Before.BlockedAt;
  // The observer's own timer ends a sleep that is nearly over. So on the same
  // core, a thread with many short sleeps is seldom found blocked.
  Found.HasChanged |=
      Kind == SampleKind::Ready &&
      lessOrZero(State.Look.Blocks, Before.Blocks) > 1 + UsedNs / Millisecond;
  Found.ProgramCpuNs += UsedNs;
  publishClocks(Seen, CpuNs + State.Look.LagNs, CpuNs);

  if (IsRecording.load()) {
    Look.Kind = Kind;
    if (Kind == SampleKind::Blocked ||
        (Kind == SampleKind::Ready && !ranUntilLook(State, Before)))
      recordSample(Seen, Place, Look);
    Look.Kind = SampleKind::Running;
    // A thread that waits for a core may have lost it to this very look.
    if (Kind != SampleKind::Blocked &&
        (!State.TakesSignals || State.Look.UnsampledNs > UnsampledAfterNs)) {
      recordSample(Seen, Place, Look);
      // These are the thread's only samples, so they must not thin out.
      Found.HasChanged = true;
    }
  }
  if (UsedNs)
    maintainSources(Seen, State);
}

/// The look stands for the time from \p FromNs to \p ToNs.
static LookResult lookAtAllThreads(uint64_t FromNs, uint64_t ToNs) {
  Sample Look{SampleKind::Running, ToNs - FromNs};
  Look.EndNs = ToNs;
  LookResult Found;
  Part::forEach(
      [&](Part &Listener) { Found.HasNewEntry |= Listener.beforeLook(); });
  uint64_t StartNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  forEachThread([&](Thread &Seen) {
    SampledThread *State = Seen.isRunning() ? samplingStateOf(Seen) : nullptr;
    if (!State)
      return;
    Seen.Lock.lock();
    if (Seen.isRunning() && State->IsPrepared)
      lookAtThread(Seen, *State, Look, Found);
    Seen.Lock.unlock();
  });
  if (Found.ProgramCpuNs)
    reclaimSampleSignal();
  Found.CostNs = readClockNs(CLOCK_THREAD_CPUTIME_ID) - StartNs;
  return Found;
}

/// From Linux 6.12 on, a thread with a short time slice gets a busy core at
/// once when it wakes, so that it looks when it meant to.
static void askForShortSlice() {
  struct {
    uint32_t Size, Policy;
    uint64_t Flags;
    int32_t Nice;
    uint32_t Priority;
    uint64_t SliceNs, DeadlineNs, PeriodNs;
  } Scheduling{};
  if (kernel(SYS_sched_getattr, 0, &Scheduling, sizeof(Scheduling), 0) != 0 ||
      Scheduling.Policy != SCHED_OTHER)
    return;
  Scheduling.SliceNs = 100 * Microsecond;
  kernel(SYS_sched_setattr, 0, &Scheduling, 0);
}

void prepareToLook() {
  askForShortSlice();
  // With timer slack, the kernel would wake the observer together with a
  // sleeping thread, which would bias the looks.
  kernel(SYS_prctl, PR_SET_TIMERSLACK, 1);
}

/// Each look stands for its interval, and for any time that the one before it
/// overran, so the weights of all looks add up to the length of the run.
static struct {
  Pace Looks;
  Random Moments;
  uint64_t CoveredNs = 0, EndNs = 0, DueNs = 0;
  unsigned Retries = 0;
} Observing;

/// A random moment of the interval keeps the looks out of step with the
/// program.
static void scheduleNextLook() {
  auto &[Looks, Moments, CoveredNs, EndNs, DueNs, Retries] = Observing;
  uint64_t StartNs = larger(CoveredNs, monotonicNs());
  EndNs = StartNs + Looks.intervalNs();
  DueNs = StartNs + Moments.below(Looks.intervalNs());
  Retries = 2;
}

void scheduleLooks() {
  Observing = {Pace(), Random(monotonicNs()), monotonicNs()};
  scheduleNextLook();
}

uint64_t nextLookNs() { return Observing.DueNs; }

bool lookAtThreads() {
  constexpr uint64_t LateNs = 300 * Microsecond,
                     LongestRetryNs = 4 * Millisecond;
  auto &[Looks, Moments, CoveredNs, EndNs, DueNs, Retries] = Observing;
  // An observer that wakes late may have waited for a thread to block, and
  // would favour that place, so it tries another moment.
  if (uint64_t NowNs = monotonicNs(); NowNs >= DueNs + LateNs && Retries) {
    --Retries;
    DueNs = NowNs + Moments.below(smaller(Looks.intervalNs(), LongestRetryNs));
    return false;
  }
  LookResult Found = lookAtAllThreads(CoveredNs, EndNs);
  Looks.adapt(Found);
  CoveredNs = EndNs;
  scheduleNextLook();
  return Found.ProgramCpuNs;
}

void skipLooksSince(uint64_t FromNs) {
  constexpr uint64_t HarmlessNs = 10 * Millisecond;
  uint64_t NowNs = monotonicNs();
  if (NowNs < larger(FromNs, Observing.EndNs) + HarmlessNs)
    return;
  Observing.CoveredNs = NowNs;
  scheduleNextLook();
}

} // namespace cygnet::runtime
