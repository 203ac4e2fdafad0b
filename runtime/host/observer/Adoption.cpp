//===- Adoption.cpp - Finding threads that run no probe -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/observer/Adoption.h"
#include "host/sampling/CpuSampler.h"

namespace cygnet::runtime {

static constexpr uint64_t LeastUnknownNs = 4 * Millisecond;

static struct {
  uint64_t UnknownNs = 0;
  /// The unknown CPU time at which the next search is made.
  uint64_t SearchAtNs = LeastUnknownNs;
  TickTimer Invitations[64] = {};
  /// If the last search had too few invitations, it stopped at this thread.
  uint64_t LastTid = 0;
} Adoption;

void restartAdoption() { Adoption = {}; }

static bool isKnown(long Tid) {
  bool IsKnown = Tid == kernel(SYS_gettid);
  forEachThread([&](Thread &Listed) {
    IsKnown |=
        Listed.Tid.load() == Tid && Listed.State.load() < Thread::Phase::Kept;
  });
  return IsKnown;
}

void withdrawInvitations() {
  for (TickTimer &Invitation : Adoption.Invitations)
    Invitation.stop();
}

static void inviteUnknownThreads() {
  withdrawInvitations();
  constexpr size_t Most = sizeof(Adoption.Invitations) / sizeof(TickTimer);
  size_t Count = 0;
  uint64_t FirstTid = Adoption.LastTid + 1;
  forEachFileIn("/proc/self/task", [&](const char *Name) {
    uint64_t Tid = 0;
    if (Count == Most || !takeNumber(Name, Tid) || Tid < FirstTid ||
        isKnown(Tid) || readClockNs(cpuClockOf(Tid)) < Millisecond)
      return;
    Adoption.Invitations[Count] = inviteThread(Adoption.LastTid = Tid);
    Count += Adoption.Invitations[Count].isRunning();
  });
  if (Count < Most)
    Adoption.LastTid = 0;
}

void noteUnknownCpuTime(uint64_t CpuNs) {
  Adoption.UnknownNs += CpuNs;
  if (Adoption.UnknownNs < Adoption.SearchAtNs)
    return;
  uint64_t StartNs = readClockNs(CLOCK_THREAD_CPUTIME_ID);
  inviteUnknownThreads();
  // The time may be that of threads which start and end between looks, or which
  // cannot take a signal. Searches then cost 1/200 of it.
  Adoption.SearchAtNs = larger(
      LeastUnknownNs, 200 * (readClockNs(CLOCK_THREAD_CPUTIME_ID) - StartNs));
  Adoption.UnknownNs = 0;
}

} // namespace cygnet::runtime
