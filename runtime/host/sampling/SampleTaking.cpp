//===- SampleTaking.cpp - What the sample handler records -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/sampling/SampleTaking.h"
#include "host/addresses/Addresses.h"
#include "host/loader/ImageLookup.h"
#include "host/sampling/FunctionMarks.h"
#include "host/threads/Recording.h"
#include <sys/resource.h>

namespace cygnet::runtime {

static Shared<uint64_t> AllEventSamples, AllEventWeight;

uint64_t meanEventPeriodNs() {
  uint64_t Count = AllEventSamples.load();
  return Count ? AllEventWeight.load() / Count : EventPeriod::ShortestNs;
}

/// The thread's place, or its callee's if \p Address is in that callee's
/// prologue or epilogue.
static Context placeOfSample(const dl_phdr_info *Image, uintptr_t Address) {
  Context Place = Context::current();
  const Node *Path = Place.node();
  uint64_t SiteId = Image && Path && Path->Site
                        ? findMarkedSite(LoadedImage(*Image), Address)
                        : 0;
  if (!SiteId || SiteId == Path->Site->Site.Id)
    return Place;
  Context Callee = Place.frequentCallee(SiteId);
  return Callee ? Callee : Place;
}

static void recordCpuSamples(Thread &Sampled, Sample Taken, uintptr_t Address) {
  dl_phdr_info Found;
  const dl_phdr_info *Image = findImage(Address, Found) ? &Found : nullptr;
  Node &Path = recordSample(Sampled, placeOfSample(Image, Address), Taken);
  recordAddress(Sampled, Path, Image, Address, Taken);
}

static void noteTimeWithoutCore(Thread &Sampled, SampledThread &State,
                                uint64_t CpuNs) {
  rusage Usage;
  if (kernel(SYS_getrusage, RUSAGE_THREAD, &Usage) != 0)
    return;
  State.Blocks.store(Usage.ru_nvcsw);
  uint64_t WallNs = monotonicNs();
  publishClocks(Sampled, WallNs, CpuNs);
  State.LagNs.store(lessOrZero(WallNs, CpuNs));
  uint64_t Ns =
      State.WithoutCore.advanceTo({WallNs, CpuNs, State.Blocks.load()});
  if (IsRecording.load())
    State.WithoutCore.add(Ns);
}

void takeEventSample(Thread &Sampled, SampledThread &State,
                     const ucontext_t &Interrupted) {
  uint64_t PeriodNs = State.Event.periodNs();
  uint64_t Now = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  noteTimeWithoutCore(Sampled, State, Now);
  uint64_t GapNs = lessOrZero(Now, State.CpuNsAtLastEvent.load());
  // Signals that queued up while they were blocked all arrive in one place.
  if (!PeriodNs || GapNs < PeriodNs / 8)
    return;
  State.CpuNsAtLastEvent.store(Now);
  if (!IsRecording.load())
    return;
  // Any further period in the gap ended in the kernel, and is left to the
  // ticks.
  uint64_t Periods = larger<uint64_t>((GapNs + PeriodNs / 2) / PeriodNs, 1);
  State.UnderEvent.add(PeriodNs, GapNs / Periods);
  AllEventWeight.add(PeriodNs);
  AllEventSamples.add(1);
  recordCpuSamples(Sampled, {SampleKind::Event, PeriodNs},
                   programCounter(Interrupted));
}

namespace {
struct TickTimes {
  uint64_t UserNs, SystemNs;
};
} // namespace

/// Returns the time that the kernel's ticks have counted since the last call.
static TickTimes takeTickTimes(long Tid, SampledThread &State) {
  uint64_t UserNs = readClockNs(cpuClockOf(Tid, CpuClock::UserTicks));
  uint64_t SystemNs =
      lessOrZero(readClockNs(cpuClockOf(Tid, CpuClock::Ticks)), UserNs);
  return {lessOrZero(UserNs, State.UserNsAtLastTick.exchange(UserNs)),
          lessOrZero(SystemNs, State.SystemNsAtLastTick.exchange(SystemNs))};
}

void restartTickSamples(long Tid, SampledThread &State) {
  takeTickTimes(Tid, State);
}

void takeTickSample(Thread &Sampled, SampledThread &State,
                    const ucontext_t &Interrupted) {
  static Shared<uint64_t> TickNs;
  if (!TickNs.load())
    TickNs.store(tickNs());
  if (!State.Event.isOpen())
    noteTimeWithoutCore(Sampled, State, readClockNs(CLOCK_THREAD_CPUTIME_ID));
  auto [UserNs, SystemNs] = takeTickTimes(/*Tid=*/0, State);
  // Most kernels count each tick wholly as user or as system time. On a kernel
  // that measures both exactly, only the interrupted instruction shows a system
  // call.
  bool FollowsCall = followsSystemCall(Interrupted);
  bool WasInKernel = FollowsCall || SystemNs > UserNs;
  if (!IsRecording.load() || (!WasInKernel && State.Event.isOpen()))
    return;
  // One long system call spans several ticks, and ends in one signal.
  uint32_t Ticks = larger<uint64_t>(
      WasInKernel ? (SystemNs + TickNs.load() / 2) / TickNs.load() : 0, 1);
  recordCpuSamples(Sampled,
                   {SampleKind::Tick, Ticks, Ticks, Ticks * TickNs.load()},
                   programCounter(Interrupted) - FollowsCall);
}

} // namespace cygnet::runtime
