//===- Observer.cpp - Threads, seen from outside --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/observer/Observer.h"
#include "host/observer/Adoption.h"
#include "host/observer/Cores.h"
#include "host/observer/CpuPace.h"
#include "host/observer/Looks.h"
#include "host/observer/Schedule.h"
#include "host/os/BackgroundThread.h"
#include "host/os/Settings.h"
#include "host/sampling/SampleSignal.h"
#include "host/threads/Part.h"

namespace cygnet::runtime {

static struct {
  Schedule Moments;
  Pace Rate;
  /// Each look stands for the time since the end of the last one's interval, so
  /// the weights of all looks add up to the length of the run.
  uint64_t CoveredNs = 0;
  unsigned Retries = 0;
  /// The clocks at the last look.
  uint64_t LookedAtNs = 0, ProgramCpuNs = 0;
} OffCpuLooks;

static struct {
  Schedule Moments;
  CpuPace Rate;
} CpuLooks;

static Shared<uint64_t> UsualWakeUpNs;
static uint64_t CpuNsAfterLook;

uint64_t wakeUpNs() { return UsualWakeUpNs.load(); }

/// Calls \p Look with each sampled thread or, with \p OnlyWatched, each watched
/// one. Returns the CPU time that this took.
template <typename Function>
static uint64_t lookAtEach(bool OnlyWatched, Function Look) PASSES_LOCKS_ON {
  uint64_t StartNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  UsualWakeUpNs.store(
      usualCostNs(UsualWakeUpNs.load(), lessOrZero(StartNs, CpuNsAfterLook)));
  forEachThread([&](Thread &Seen) PASSES_LOCKS_ON {
    SampledThread *State = Seen.isRunning() ? samplingStateOf(Seen) : nullptr;
    if (!State || (OnlyWatched && !State->IsWatched.load()))
      return;
    Seen.Lock.lock();
    if (Seen.isRunning() && State->IsPrepared)
      Look(Seen, *State);
    Seen.Lock.unlock();
  });
  CpuNsAfterLook = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  leaveSharedCore();
  return CpuNsAfterLook - StartNs;
}

static void planCpuLook() {
  uint64_t IntervalNs = CpuLooks.Rate.intervalNs();
  if (IntervalNs)
    return CpuLooks.Moments.plan(
        settings().SamplePeriodNs ? settings().SamplePeriodNs : IntervalNs);
  if (!CpuLooks.Moments.isStopped())
    lookAtEach(/*OnlyWatched=*/true, [](Thread &, SampledThread &State) {
      State.PlacedByLooksUntilCpuNs.store(0);
    });
  CpuLooks.Moments.stop();
}

static void planOffCpuLook() {
  auto &Looks = OffCpuLooks;
  uint64_t GivenNs = settings().SamplePeriodNs;
  Looks.Moments.plan(GivenNs ? larger(GivenNs, Looks.Rate.affordableNs())
                             : Looks.Rate.intervalNs());
  Looks.Retries = 2;
}

static void makeCpuLook() {
  Sample Look{SampleKind::Running, CpuLooks.Moments.lengthNs()};
  Look.EndNs = CpuLooks.Moments.endNs();
  bool IsLate = CpuLooks.Moments.isLate();
  CpuLooks.Rate.noteCost(lookAtEach(
      /*OnlyWatched=*/true,
      [&](Thread &Seen, SampledThread &State)
          REQUIRES(Seen.Lock) { lookForCpuTime(Seen, State, Look, IsLate); }));
  planCpuLook();
}

/// Returns the CPU time of the program since the last call. \p KnownNs is that
/// of the threads that the look has seen.
static uint64_t takeProgramCpuNs(uint64_t KnownNs) {
  uint64_t EarlierNs = OffCpuLooks.ProgramCpuNs;
  OffCpuLooks.ProgramCpuNs =
      HasHadThreads.load() ? programCpuNs() : EarlierNs + KnownNs;
  return lessOrZero(OffCpuLooks.ProgramCpuNs, EarlierNs);
}

static bool makeOffCpuLook() {
  auto &Looks = OffCpuLooks;
  if (Looks.Moments.isLate() && Looks.Retries) {
    --Looks.Retries;
    Looks.Moments.retry(4 * Millisecond);
    return false;
  }
  Sample Look{SampleKind::Blocked, Looks.Moments.endNs() - Looks.CoveredNs};
  Look.EndNs = Looks.CoveredNs = Looks.Moments.endNs();
  LookResult Found;
  Part::forEach(
      [&](Part &Listener) { Found.HasNewEntry |= Listener.beforeLook(); });
  Found.CostNs = lookAtEach(
      /*OnlyWatched=*/false,
      [&](Thread &Seen, SampledThread &State)
          REQUIRES(Seen.Lock) { lookForTimeOffCpu(Seen, State, Look, Found); });

  uint64_t NowNs = monotonicNs(), UsedNs = takeProgramCpuNs(Found.ProgramCpuNs);
  if (Found.ProgramCpuNs || UsedNs > Millisecond)
    reclaimSampleSignal();
  uint64_t UnknownNs = lessOrZero(UsedNs, Found.ProgramCpuNs);
  noteUnknownCpuTime(UnknownNs);
  // Threads that come and go must be found while they last.
  Found.HasChanged |= UnknownNs > lessOrZero(NowNs, Looks.LookedAtNs) / 4;
  if (!Found.NeedsLooks)
    CpuLooks.Rate.forgetCpuTime();
  CpuLooks.Rate.noteCpuTime(lessOrZero(UsedNs, Found.PlacedCpuNs),
                            lessOrZero(NowNs, Looks.LookedAtNs), Found.IsBusy);
  Looks.LookedAtNs = NowNs;
  if (CpuLooks.Moments.isStopped())
    planCpuLook();
  Looks.Rate.adapt(Found);
  planOffCpuLook();
  return Found.ProgramCpuNs;
}

void scheduleLooks() {
  uint64_t NowNs = monotonicNs();
  OffCpuLooks = {Schedule(NowNs), Pace(), NowNs, 0, NowNs, programCpuNs()};
  CpuLooks = {Schedule(mixBits(NowNs)), CpuPace()};
  restartAdoption();
  planOffCpuLook();
  planCpuLook();
}

uint64_t nextLookNs() {
  return smaller(OffCpuLooks.Moments.dueNs(), CpuLooks.Moments.dueNs());
}

bool lookAtThreads() {
  if (nextLookNs() == OffCpuLooks.Moments.dueNs())
    return makeOffCpuLook();
  makeCpuLook();
  return false;
}

void skipLooksSince(uint64_t FromNs) {
  constexpr uint64_t HarmlessNs = 10 * Millisecond;
  uint64_t NowNs = monotonicNs();
  if (NowNs < larger(FromNs, OffCpuLooks.Moments.endNs()) + HarmlessNs)
    return;
  OffCpuLooks.CoveredNs = NowNs;
  planOffCpuLook();
}

} // namespace cygnet::runtime
