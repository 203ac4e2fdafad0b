//===- Looks.cpp - Looking at one thread ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/observer/Looks.h"
#include "host/observer/Cores.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"
#include <sys/uio.h>

namespace cygnet::runtime {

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

static void recordLook(Thread &Seen, Context Place, Sample Look,
                       SampleKind Kind) {
  Look.Kind = Kind;
  if (Place && IsRecording.load())
    recordSample(Seen, pathOfSample(Seen, Place), Look);
}

/// While an idle core wakes up for a thread, the thread's CPU clock stands
/// still, but the kernel adds that time afterwards. This returns whether it
/// does so for all the time since \p SinceNs, when the clock read \p CpuNs.
static bool isChargedForWaking(long Tid, uint64_t CpuNs, uint64_t SinceNs) {
  constexpr uint64_t LongestWakingNs = 40 * Microsecond;
  // The count ends the loop if a filter forbids the clock.
  for (int Reading = 0; Reading < 200; ++Reading) {
    uint64_t PassedNs = monotonicNs() - SinceNs;
    uint64_t UsedNs = lessOrZero(readClockNs(cpuClockOf(Tid)), CpuNs);
    if (UsedNs || PassedNs > LongestWakingNs)
      return UsedNs >= PassedNs;
  }
  return false;
}

/// Returns the kind of sample that a look at the thread is, if its CPU clock
/// has just read \p CpuNs. Unless \p MayExamine, a thread that is not running
/// is taken to be Ready, which is several times quicker.
static SampleKind findState(long Tid, uint64_t CpuNs, bool MayExamine = true) {
  uint64_t StartNs = monotonicNs();
  if (readClockNs(cpuClockOf(Tid)) != CpuNs)
    return SampleKind::Running;
  if (!MayExamine)
    return SampleKind::Ready;
  long Core = coreIfRunnable(Tid);
  return Core < 0                                  ? SampleKind::Blocked
         : noteThreadOn(Core)                      ? SampleKind::Runnable
         : isChargedForWaking(Tid, CpuNs, StartNs) ? SampleKind::Running
                                                   : SampleKind::Ready;
}

void lookForCpuTime(Thread &Seen, SampledThread &State, Sample Look,
                    bool IsLate) {
  // The chance that so many intervals of CPU time have no look is e^-12, unless
  // the observer is held up or shares the thread's core.
  uint64_t LongestGapNs = 12 * Look.Weight + 2 * Millisecond;
  long Tid = Seen.Tid.load();
  uint64_t CpuNs = readClockNs(cpuClockOf(Tid));
  if (CpuNs == State.Look.CpuNsAtCpuLook)
    return;
  State.Look.CpuNsAtCpuLook = CpuNs;
  Context Place = readPlace(Seen);
  // A thread that has only been found waiting for a busy core is unlikely to be
  // waking up, or to be on the observer's core.
  unsigned &ReadyLooks = State.Look.ReadyLooksInARow;
  SampleKind Kind = findState(Tid, CpuNs, /*MayExamine=*/ReadyLooks < 4 ||
                                              ReadyLooks % 8 == 0);
  if (Kind != SampleKind::Running)
    ReadyLooks = Kind == SampleKind::Ready ? ReadyLooks + 1 : 0;
  if (Kind == SampleKind::Running && !IsLate) {
    State.PlacedByLooksUntilCpuNs.store(CpuNs + LongestGapNs);
    recordLook(Seen, Place, Look, Kind);
  } else if ((Kind == SampleKind::Running || Kind == SampleKind::Runnable) &&
             !State.Look.HasSignals && !State.isPlacedByLooks(CpuNs)) {
    recordLook(Seen, Place, Look, SampleKind::Runnable);
  }
}

/// The event sees no system time, and ticks place that badly. So the event
/// places a thread's time only while under 1/32 of it is system time.
static void judgeEvent(SampledThread &State, uint64_t UsedNs) {
  LastLook &Look = State.Look;
  uint64_t SeenNs = State.CpuNsSeenByEvent.load();
  // The event's count lags by up to a period.
  uint64_t LimitNs = 3 * State.Event.periodNs() + 4 * Millisecond;
  uint64_t BacklogNs = lessOrZero(Look.SystemBacklogNs + UsedNs - UsedNs / 32,
                                  SeenNs - Look.CpuNsSeenByEvent);
  // A new event must first show that it sees the thread's time.
  Look.SystemBacklogNs =
      Look.HadEvent ? smaller(BacklogNs, LimitNs) : Millisecond;
  Look.HadEvent = State.Event.isOpen();
  Look.CpuNsSeenByEvent = SeenNs;
  Look.IsPlacedByEvent = State.Event.isOpen() &&
                         (Look.IsPlacedByEvent ? Look.SystemBacklogNs < LimitNs
                                               : Look.SystemBacklogNs == 0);
}

/// Decides whether the observer looks for the CPU time of a thread that has
/// used \p UsedNs of it in the last \p WallNs. Returns false if signals place
/// it.
static bool chooseSamples(SampledThread &State, uint64_t UsedNs,
                          uint64_t WallNs) {
  // That is three ticks of the slowest kernel.
  constexpr uint64_t LongestSignalGapNs = 30 * Millisecond;
  // A shorter thread would have too few ticks.
  constexpr uint64_t LeastCpuNs = 10 * Millisecond;
  LastLook &Look = State.Look;
  uint64_t Signals = State.SignalsTaken.load();
  Look.UnsampledNs =
      Signals == Look.SignalsTaken ? Look.UnsampledNs + UsedNs : 0;
  Look.SignalsTaken = Signals;
  Look.HasSignals = State.TakesSignals &&
                    Look.UnsampledNs < LongestSignalGapNs &&
                    Look.CpuNs > State.CpuNsAtStart + LeastCpuNs;
  Look.IdleNs = UsedNs ? 0 : Look.IdleNs + WallNs;
  judgeEvent(State, UsedNs);

  bool PrefersEvent = Look.IsPlacedByEvent ||
                      (Look.HadEvent && Look.HasSignals && !hasOwnCore());
  bool NeedsLooks = !PrefersEvent && (hasOtherCores() || !Look.HasSignals);
  State.IsWatched.store(NeedsLooks && Look.IdleNs < Second);
  if (!State.IsWatched.load())
    State.PlacedByLooksUntilCpuNs.store(0);
  return NeedsLooks;
}

void lookForTimeOffCpu(Thread &Seen, SampledThread &State, Sample Look,
                       LookResult &Found) {
  long Tid = Seen.Tid.load();
  uint64_t CpuNs = readClockNs(cpuClockOf(Tid));
  // A thread whose first probe ran after its destructors ends without notice.
  if (!CpuNs && !isAlive(Tid))
    return endThread(Seen);
  LastLook &Last = State.Look;
  uint64_t UsedNs = lessOrZero(CpuNs, Last.CpuNs);
  if (UsedNs || !Last.Place)
    Last.Place = readPlace(Seen);
  if (!Last.Place)
    return;

  // A blocked thread that has not run since is taken to be blocked still, which
  // makes a pool of sleeping threads cheap to look at.
  SampleKind Kind =
      !UsedNs && Last.BlockedAt ? SampleKind::Blocked : findState(Tid, CpuNs);
  if (Kind == SampleKind::Blocked || Kind == SampleKind::Ready)
    recordLook(Seen, Last.Place, Look, Kind);
  const Node *BlockedAt = nullptr;
  if (Kind == SampleKind::Blocked)
    BlockedAt = Last.Place.node() ? Last.Place.node() : &Seen.Paths.Top;
  Found.HasChanged |= BlockedAt != Last.BlockedAt;
  Last.BlockedAt = BlockedAt;
  Last.CpuNs = CpuNs;
  publishClocks(Seen, monotonicNs(), CpuNs);

  Found.ProgramCpuNs += UsedNs;
  bool NeedsLooks = chooseSamples(State, UsedNs, Look.Weight);
  Found.NeedsLooks |= State.IsWatched.load();
  Found.IsBusy |= NeedsLooks && Kind != SampleKind::Blocked;
  Found.PlacedCpuNs += NeedsLooks ? 0 : UsedNs;
  if (UsedNs)
    maintainSources(Seen, State);
}

} // namespace cygnet::runtime
