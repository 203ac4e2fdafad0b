//===- CpuSampler.cpp - CPU time, sampled inside each thread --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/CpuSampler.h"
#include "host/base/Caveats.h"
#include "host/os/Settings.h"
#include "host/sampling/InterruptedWait.h"
#include "host/sampling/SampleSignal.h"
#include "host/sampling/SampleTaking.h"
#include "host/threads/Part.h"
#include "host/threads/Recording.h"
#include "host/threads/ThreadLife.h"

namespace cygnet::runtime {

/// A thread gets the task-clock event only after this much CPU time, since
/// opening one would slow a shorter thread down.
static constexpr uint64_t CpuNsBeforeEvent = 10 * Millisecond;
/// The event's signals queue up while they are blocked, so the event is closed
/// if a thread runs for this long without taking one.
static constexpr uint64_t MostUnsampledNs = 100 * Millisecond;
/// A forked child that is about to call exec may reset all signals by raw
/// system calls, so it gets no signal until it has run for this long.
static constexpr uint64_t CpuNsBeforeChildsTimer = 2 * Millisecond;

static constexpr size_t RoomyStackBytes = 64 << 10;

static Shared<bool> HasSampleHandler;
static Shared<bool> AreSourcesForbidden;
/// The program has made a thread with less stack than RoomyStackBytes.
static Shared<bool> HasSmallStacks;
static Shared<bool> IsSampling;

using ThreadsSampling = PerThread<PartId::Sampling, SampledThread>;

namespace {
class Sampling final : public Part {
  void start() override;
  void describe(format::Process &Described) override;
  void threadStarted(Thread &Started) override;
  void threadForked(Thread &Parents, Thread &Own) override;
  void threadEnding(Thread &Ending) override REQUIRES(Ending.Lock);
  void threadUsesFibers(Thread &Caller) override;
  void addFigures(Thread &Ended, Thread &Group) override;
  void clearFigures(Thread &Cleared) override;
} CpuSampling;
} // namespace

Part &SamplingPart = CpuSampling;

SampledThread *samplingStateOf(Thread &Sampled) {
  return ThreadsSampling::of(Sampled);
}

static void stopSignals(SampledThread &State) {
  State.TakesSignals = false;
  State.Timer.stop();
  State.Event.close();
}

static void maintainTimer(long Tid, SampledThread &State,
                          uint64_t DelayNs = 0) {
  if (!State.TakesSignals || !TickTimer::isSupported() ||
      AreSourcesForbidden.load())
    return;
  if (TickTimer::wouldDisturbProgram()) {
    addCaveat(CaveatCode::OtherCpuTimer);
    State.Timer.stop();
    letProfilingSignalThrough();
  } else if (!State.Timer.isRunning()) {
    restartTickSamples(Tid, State);
    State.Timer.start(Tid, DelayNs);
  }
}

/// Opens the event, or replaces it by one with another period.
static void beginStretch(long Tid, SampledThread &State) {
  TimeTotals Now{monotonicNs(), State.Look.CpuNs, readyNs(Tid)};
  Random Jitter(mixBits(Now.WallNs));
  bool WasOpen = State.Event.isOpen();
  uint64_t OldPeriodNs = State.Event.periodNs();
  State.LacksEvent =
      !catchQueueOverflow() ||
      !State.Event.open(
          Tid, State.Period.draw(Now, Jitter, settings().SamplePeriodNs));
  if (State.LacksEvent)
    return;
  uint64_t CpuNs = readClockNs(cpuClockOf(Tid));
  uint64_t CutShortNs =
      lessOrZero(CpuNs, State.CpuNsAtLastEvent.exchange(CpuNs));
  // Otherwise the period that was cut short would be taken for system time.
  CutShortNs = WasOpen ? smaller(CutShortNs, OldPeriodNs) : 0;
  State.CpuNsSeenByEvent.add(CutShortNs);
  if (IsRecording.load() && !State.isPlacedByLooks(CpuNs))
    State.UnderEvent.add(CutShortNs);
}

static void maintainEvent(long Tid, SampledThread &State) {
  if (State.BlocksSignal || State.Look.UnsampledNs > MostUnsampledNs)
    State.BlocksSignal = hasPendingSignal(Tid, SampleSignal);
  if (State.BlocksSignal) {
    addCaveat(CaveatCode::SignalBlocked);
    State.Event.close();
  } else if (!State.LacksEvent && TaskClockEvent::isAllowed() &&
             (!State.Event.isOpen() || State.Period.isOver(State.Look.CpuNs))) {
    beginStretch(Tid, State);
  }
  if (!State.Event.isOpen() && !TickTimer::isSupported())
    addCaveat(CaveatCode::NoSampleSignal);
}

void maintainSources(Thread &Sampled, SampledThread &State) {
  if (!State.TakesSignals || AreSourcesForbidden.load())
    return;
  uint64_t UsedNs = lessOrZero(State.Look.CpuNs, State.CpuNsAtStart);
  if (UsedNs >= CpuNsBeforeChildsTimer)
    maintainTimer(Sampled.Tid.load(), State);
  if (UsedNs >= CpuNsBeforeEvent || settings().SamplePeriodNs)
    maintainEvent(Sampled.Tid.load(), State);
}

static void refuseSmallStack(SampledThread &State) {
  addCaveat(CaveatCode::SmallSignalStack);
  stopSignals(State);
  discardPendingSamples();
}

/// A thread that libc has made has a list of robust mutexes, whose head lies at
/// the top of its stack. Any other thread may have no thread-local variables.
static bool hasRoomyLibcStack(long Tid) {
  const char *Head = nullptr;
  size_t HeadBytes = 0;
  return kernel(SYS_get_robust_list, Tid, &Head, &HeadBytes) == 0 && Head &&
         (Tid == kernel(SYS_getpid) ||
          isReadable(Head - RoomyStackBytes, RoomyStackBytes));
}

TickTimer inviteThread(long Tid) {
  TickTimer Invitation{};
  if (HasSampleHandler.load() && TickTimer::isSupported() &&
      !AreSourcesForbidden.load() && !HasSmallStacks.load() &&
      !TickTimer::wouldDisturbProgram() && hasRoomyLibcStack(Tid))
    Invitation.start(Tid, /*DelayNs=*/0, /*Repeats=*/false);
  return Invitation;
}

static void onSampleSignal(const siginfo_t &Cause, ucontext_t &Interrupted) {
  if (!CallingThread && Cause.si_code == SI_TIMER &&
      SignalStack::hasRoom(Interrupted.uc_stack))
    return (void)attachThread(/*MayAllocate=*/false);
  Thread *Sampled = CallingThread;
  SampledThread *State = Sampled ? samplingStateOf(*Sampled) : nullptr;
  if (!State || !Sampled->isRunning())
    return;
  State->SignalsTaken.add(1);
  if (Cause.si_code != SI_TIMER) {
    takeEventSample(*Sampled, *State, Interrupted);
  } else {
    takeTickSample(*Sampled, *State, Interrupted);
    if (TickTimer::wouldDisturbProgram()) {
      ScopedLock Changing(Sampled->Lock);
      maintainTimer(Sampled->Tid.load(), *State);
    }
  }
  State->publish(*Sampled);
  if (breaksSystemCall(Interrupted))
    noteInterruption(*State, Interrupted);

  if (!State->Stack.recheck(Interrupted.uc_stack)) {
    ScopedLock Changing(Sampled->Lock);
    refuseSmallStack(*State);
  }
}

/// Makes sure that a signal is safe on the calling thread, but starts no
/// source.
static void prepareForSignals(SampledThread &State) {
  State.LacksEvent = State.BlocksSignal = false;
  State.Period = {};
  State.WithoutCore.restart();
  State.CpuNsAtStart = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  State.Look = {State.CpuNsAtStart};
  State.Look.SignalsTaken = State.SignalsTaken.load();
  State.Look.CpuNsSeenByEvent = State.CpuNsSeenByEvent.load();
  State.Look.CpuNsAtCpuLook = State.CpuNsAtStart;
  State.PlacedByLooksUntilCpuNs.store(0);
  State.IsWatched.store(true);
  State.TakesSignals =
      HasSampleHandler.load() && State.Stack.prepare(State.NeedsSignalStack);
  if (HasSampleHandler.load() && !State.TakesSignals &&
      !hasCaveat(CaveatCode::SeccompFilter))
    addCaveat(CaveatCode::SmallSignalStack);
  State.IsPrepared = true;
}

void Sampling::threadStarted(Thread &Started) {
  SampledThread *State =
      IsSampling.load() ? ThreadsSampling::findOrCreate(Started) : nullptr;
  if (!State)
    return;
  ScopedLock Changing(Started.Lock);
  reclaimSampleSignal();
  State->NeedsSignalStack = HasSmallStacks.load() && !Started.Stack.isMain();
  prepareForSignals(*State);
  maintainTimer(Started.Tid.load(), *State);
}

void Sampling::threadUsesFibers(Thread &Caller) {
  SampledThread *State = samplingStateOf(Caller);
  if (!State || Caller.Lock.isHeldByCaller())
    return;
  ScopedLock Changing(Caller.Lock);
  State->NeedsSignalStack = true;
  if (State->TakesSignals && !State->Stack.prepare(/*IsNeeded=*/true))
    refuseSmallStack(*State);
}

void noteThreadStack(size_t Bytes) {
  if (Bytes < RoomyStackBytes)
    HasSmallStacks.store(true);
}

void Sampling::threadEnding(Thread &Ending) {
  SampledThread *State = samplingStateOf(Ending);
  if (!State)
    return;
  // The stack stays installed, for a signal that is already pending. A new
  // thread reuses the stack only once this one is gone.
  stopSignals(*State);
  State->IsPrepared = false;
  State->IsWatched.store(false);
}

void Sampling::addFigures(Thread &Ended, Thread &Group) {
  SampledThread *State = samplingStateOf(Ended);
  SampledThread *Sum = State ? ThreadsSampling::findOrCreate(Group) : nullptr;
  if (!Sum)
    return;
  Sum->UnderEvent.add(State->UnderEvent.ns());
  Sum->WithoutCore.add(State->WithoutCore.ns());
  Sum->publish(Group);
}

void Sampling::clearFigures(Thread &Cleared) {
  if (SampledThread *State = samplingStateOf(Cleared)) {
    State->UnderEvent.clear();
    State->WithoutCore.clear();
    State->publish(Cleared);
  }
}

void Sampling::threadForked(Thread &Parents, Thread &Own) {
  SampledThread *Inherited = samplingStateOf(Parents);
  if (SampledThread *State =
          Inherited ? ThreadsSampling::findOrCreate(Own) : nullptr) {
    State->Stack = Inherited->Stack;
    State->NeedsSignalStack = Inherited->NeedsSignalStack;
    prepareForSignals(*State);
    maintainTimer(Own.Tid.load(), *State, CpuNsBeforeChildsTimer);
  }
}

void Sampling::start() {
  if (settings().Time == TimeMode::Off) {
    if (!hasCaveat(CaveatCode::OwnNamespace) &&
        !hasCaveat(CaveatCode::NotIntercepted))
      addCaveat(CaveatCode::TimeOff);
    return;
  }
  probeSources(/*MayUseEvent=*/settings().Time == TimeMode::On);
  HasSampleHandler.store(installSampleHandler(onSampleSignal));
  if (!HasSampleHandler.load())
    addCaveat(CaveatCode::NoSampleSignal);
  // The first event on an idle machine takes the kernel about 10 ms, which a
  // short run cannot spare later.
  if (TaskClockEvent First{};
      settings().SamplePeriodNs && TaskClockEvent::isAllowed() &&
      HasSampleHandler.load() && First.open(kernel(SYS_gettid), Second))
    First.close();
  IsSampling.store(true);
  // In a static program, a constructor may have run probes already.
  if (CallingThread)
    threadStarted(*CallingThread);
}

void Sampling::describe(format::Process &Described) {
  if (IsSampling.load())
    Described.SamplePeriodNs = meanEventPeriodNs();
}

template <typename Visitor> static void forEachSampledThread(Visitor Visit) {
  forEachThread([&](Thread &Sampled) {
    ScopedLock Changing(Sampled.Lock);
    SampledThread *State = samplingStateOf(Sampled);
    if (State && Sampled.isRunning() && State->TakesSignals)
      Visit(Sampled, *State);
  });
}

void forbidSampleSignals() {
  AreSourcesForbidden.store(true);
  forEachSampledThread([](Thread &, SampledThread &State) {
    State.Timer.stop();
    State.Event.close();
  });
  discardPendingSamples();
}

void allowSampleSignals() { AreSourcesForbidden.store(false); }

/// Returns null unless the calling thread's signal stack may be changed.
static SampledThread *callersSamplingState() {
  // A vfork child has its parent's thread-local variables.
  return CallingThread && CallingThread->Tid.load() == kernel(SYS_gettid) &&
                 HasSampleHandler.load() &&
                 SyscallFilter::allAllow({SYS_rt_sigprocmask, {SIG_SETMASK}})
             ? samplingStateOf(*CallingThread)
             : nullptr;
}

static void prepareStackAgain(SampledThread &State) {
  if (!CallingThread->isRunning())
    return;
  State.TakesSignals = State.Stack.prepare(State.NeedsSignalStack);
  if (!State.TakesSignals)
    refuseSmallStack(State);
}

int changeSignalStack(int (*Change)(const stack_t *, stack_t *),
                      const stack_t *New, stack_t *Old) {
  SampledThread *State = callersSamplingState();
  if (!State)
    return Change(New, Old);
  // No sample may come before the new stack has been checked.
  ScopedLock Changing(CallingThread->Lock);
  int Result = Change(New, Old);
  if (Result == 0 && Old && State->Stack.isSameAs(*Old))
    *Old = {nullptr, SS_DISABLE, 0};
  if (New)
    prepareStackAgain(*State);
  return Result;
}

void giveUpSignalStacks() {
  SignalStack::noteProgramsHandler();
  if (SampledThread *State = callersSamplingState()) {
    ScopedLock Changing(CallingThread->Lock);
    if (State->TakesSignals && State->NeedsSignalStack)
      prepareStackAgain(*State);
  }
}

} // namespace cygnet::runtime
