//===- BackgroundThread.cpp - The runtime's one thread --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/os/BackgroundThread.h"

#include "host/base/Lock.h"
#include "host/os/RawThread.h"
#include "host/os/Tasks.h"

namespace cygnet::runtime {

static Mutex BackgroundLock;
static unsigned Pauses GUARDED_BY(BackgroundLock);
static RawThread Worker;
static Shared<void (*)()> BackgroundLoop;
static Shared<int> IsEndWanted;
/// The CPU time of all background threads so far, as of the start and the end
/// of the latest one.
static Shared<uint64_t> CpuNsAtStart, CpuNsAtEnd;

uint64_t backgroundCpuNs() {
  long Tid = Worker.tid();
  return larger(CpuNsAtStart.load() + (Tid ? readClockNs(cpuClockOf(Tid)) : 0),
                CpuNsAtEnd.load());
}

static bool startLoop() {
  CpuNsAtStart.store(CpuNsAtEnd.load());
  return Worker.start(
      [](void *) {
        BackgroundLoop.load()();
        CpuNsAtEnd.store(backgroundCpuNs());
      },
      nullptr);
}

bool startBackgroundThread(void (*Run)()) {
  ScopedLock Changing(BackgroundLock);
  BackgroundLoop.store(Run);
  return Pauses || startLoop();
}

bool sleepInBackground(uint64_t UntilMonotonicNs) {
  do
    waitWhile(IsEndWanted, false, UntilMonotonicNs);
  while (!IsEndWanted.load() && monotonicNs() < UntilMonotonicNs);
  return !IsEndWanted.load();
}

void pauseBackgroundThread() {
  ScopedLock Changing(BackgroundLock);
  if (Pauses++)
    return;
  IsEndWanted.store(true);
  wakeAllOn(IsEndWanted);
  Worker.join();
}

bool resumeBackgroundThread() {
  ScopedLock Changing(BackgroundLock);
  // Pauses is 0 in a child that was forked during a pause.
  if (!Pauses || --Pauses)
    return true;
  IsEndWanted.store(false);
  return !BackgroundLoop.load() || startLoop();
}

void runWithFreeDescriptors(void (*Work)(void *), void *Argument) {
  pauseBackgroundThread();
  {
    ScopedLock Changing(BackgroundLock);
    if (Worker.start(Work, Argument))
      Worker.join();
  }
  resumeBackgroundThread();
}

void forgetBackgroundThreadInChild() {
  BackgroundLock.resetInChild();
  ScopedLock Changing(BackgroundLock);
  Pauses = 0;
  IsEndWanted.store(false);
  Worker.forgetInChild();
  CpuNsAtStart.store(0);
  CpuNsAtEnd.store(0);
}

long backgroundTid() { return Worker.tid(); }

bool isInBackground() { return Worker.tid() == kernel(SYS_gettid); }

AddressRange backgroundStack() { return Worker.stack(); }

uint64_t programCpuNs() {
  // The background thread's clock keeps running between the two readings. The
  // first round only warms the caches, which keeps the readings close together.
  uint64_t ProgramNs = 0;
  for (int Round = 0; Round < 2; ++Round) {
    uint64_t OwnNs = backgroundCpuNs();
    ProgramNs = lessOrZero(readClockNs(CLOCK_PROCESS_CPUTIME_ID), OwnNs);
  }
  return ProgramNs;
}

} // namespace cygnet::runtime
