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

/// Finds out whose code the instruction at \p Address is, for a thread that is
/// on \p Path.
static SampledCode describeCode(Node &Path, const dl_phdr_info *Image,
                                uintptr_t Address) {
  using format::CodeOwner;
  auto [SiteId, Start, End] =
      Image ? findMarkedFunction(LoadedImage(*Image), Address)
            : MarkedFunction();
  if (Node *Callee =
          SiteId && SiteId != Path.Id ? Path.Callees.find(SiteId) : nullptr) {
    const auto *Code = reinterpret_cast<const uint8_t *>(Address);
    // Without its probe, a function would still be called and make its frame.
    bool IsProbe = Code != Start && !isFrameInstruction(Code) &&
                   isInProbe(Code, Start, End,
                             layout::placeOf(SiteId) * sizeof(layout::Edge));
    return {Path, *Callee,
            IsProbe ? CodeOwner::Probe : CodeOwner::ProbedFunction, Image,
            Address};
  }
  // The probes of inlined functions put the thread beneath the marked one.
  const Node *Marked = SiteId ? &Path : nullptr;
  while (Marked && Marked->Id != SiteId)
    Marked = Marked->Parent;
  return {Path, Path, Marked ? CodeOwner::ProbedFunction : CodeOwner::Unknown,
          Image, Address};
}

/// While looks place the thread's time, a signal only tells its instruction.
static void recordCpuSamples(Thread &Sampled, Sample Taken, uintptr_t Address,
                             bool PlacesTime) {
  dl_phdr_info Found;
  const dl_phdr_info *Image = findImage(Address, Found) ? &Found : nullptr;
  Node &Path = pathOfSample(Sampled, Context::current());
  if (PlacesTime)
    recordSample(Sampled, Path, Taken);
  recordAddress(Sampled, describeCode(Path, Image, Address), Taken);
}

static void noteTimeWithoutCore(Thread &Sampled, SampledThread &State,
                                uint64_t CpuNs) {
  rusage Usage;
  if (kernel(SYS_getrusage, RUSAGE_THREAD, &Usage) != 0)
    return;
  uint64_t WallNs = monotonicNs();
  publishClocks(Sampled, WallNs, CpuNs);
  uint64_t Ns = State.WithoutCore.advanceTo(
      {WallNs, CpuNs, static_cast<uint64_t>(Usage.ru_nvcsw)});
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
  // Any further period in the gap ended in the kernel, and is left to the
  // ticks.
  uint64_t Periods = larger<uint64_t>((GapNs + PeriodNs / 2) / PeriodNs, 1);
  State.CpuNsSeenByEvent.add(GapNs / Periods);
  if (!IsRecording.load())
    return;
  bool PlacesTime = !State.isPlacedByLooks(Now);
  if (PlacesTime)
    State.UnderEvent.add(PeriodNs, GapNs / Periods);
  AllEventWeight.add(PeriodNs);
  AllEventSamples.add(1);
  recordCpuSamples(Sampled, {SampleKind::Event, PeriodNs},
                   programCounter(Interrupted), PlacesTime);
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
  auto [UserNs, SystemNs] = takeTickTimes(/*Tid=*/0, State);
  // Most kernels count each tick wholly as user or as system time. On a kernel
  // that measures both exactly, only the interrupted instruction shows a system
  // call.
  bool FollowsCall = followsSystemCall(Interrupted);
  bool WasInKernel = FollowsCall || SystemNs > UserNs;
  if (!WasInKernel && State.Event.isOpen())
    return;
  uint64_t CpuNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  noteTimeWithoutCore(Sampled, State, CpuNs);
  if (!IsRecording.load())
    return;
  // One long system call spans several ticks, and ends in one signal.
  uint32_t Ticks = larger<uint64_t>(
      WasInKernel ? (SystemNs + TickNs.load() / 2) / TickNs.load() : 0, 1);
  recordCpuSamples(
      Sampled, {SampleKind::Tick, Ticks, Ticks, Ticks * TickNs.load()},
      programCounter(Interrupted) - FollowsCall, !State.isPlacedByLooks(CpuNs));
}

} // namespace cygnet::runtime
