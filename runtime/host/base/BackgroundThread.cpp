//===- BackgroundThread.cpp - The runtime's lasting threads ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/BackgroundThread.h"

#include "host/base/Lock.h"
#include "host/base/System.h"
#include "host/base/Tasks.h"

namespace cygnet::runtime {

static Mutex BackgroundLock;
static unsigned Pauses GUARDED_BY(BackgroundLock);
static Shared<int> IsEndWanted;

bool BackgroundThread::startWorker() {
  CpuNsAtStart.store(CpuNsAtEnd.load());
  return Worker.start(
      [](void *Object) {
        auto &Started = *static_cast<BackgroundThread *>(Object);
        Started.Run();
        Started.CpuNsAtEnd.store(Started.cpuNs());
      },
      this);
}

bool BackgroundThread::start() {
  ScopedLock Changing(BackgroundLock);
  if (!IsListed) {
    IsListed = true;
    Next = First.load();
    First.store(this);
  }
  return Pauses || startWorker();
}

bool BackgroundThread::sleepUntil(uint64_t MonotonicNs) {
  do
    waitWhile(IsEndWanted, false, MonotonicNs);
  while (!IsEndWanted.load() && monotonicNs() < MonotonicNs);
  return !IsEndWanted.load();
}

void BackgroundThread::askAllToEnd() {
  IsEndWanted.store(true);
  wakeAllOn(IsEndWanted);
}

void BackgroundThread::pauseAll() {
  ScopedLock Changing(BackgroundLock);
  if (Pauses++)
    return;
  askAllToEnd();
  for (auto *Listed = First.load(); Listed; Listed = Listed->Next)
    Listed->Worker.join();
}

bool BackgroundThread::resumeAll() {
  ScopedLock Changing(BackgroundLock);
  // A fork within the pause has ended it for the child.
  if (!Pauses || --Pauses)
    return true;
  IsEndWanted.store(false);
  bool HaveAllStarted = true;
  for (auto *Listed = First.load(); Listed; Listed = Listed->Next)
    HaveAllStarted &= Listed->startWorker();
  return HaveAllStarted;
}

void BackgroundThread::forgetAllInChild() {
  BackgroundLock.resetInChild();
  ScopedLock Changing(BackgroundLock);
  Pauses = 0;
  IsEndWanted.store(false);
  for (auto *Listed = First.load(); Listed; Listed = Listed->Next) {
    Listed->Worker.forgetInChild();
    Listed->CpuNsAtStart.store(0);
    Listed->CpuNsAtEnd.store(0);
  }
}

uint64_t BackgroundThread::count() {
  uint64_t Count = 0;
  for (auto *Listed = First.load(); Listed; Listed = Listed->Next)
    Count += Listed->Worker.tid() != 0;
  return Count;
}

uint64_t BackgroundThread::cpuNs() const {
  long Tid = Worker.tid();
  uint64_t Ns = CpuNsAtStart.load() + (Tid ? readClockNs(cpuClockOf(Tid)) : 0);
  return larger(Ns, CpuNsAtEnd.load());
}

uint64_t BackgroundThread::programCpuNs() {
  long Caller = kernel(SYS_gettid);
  uint64_t BackgroundNs = 0;
  bool IsCallerInBackground = false;
  for (auto *Listed = First.load(); Listed; Listed = Listed->Next) {
    bool IsCaller = Listed->Worker.tid() == Caller;
    IsCallerInBackground |= IsCaller;
    BackgroundNs += IsCaller ? Listed->CpuNsAtStart.load() : Listed->cpuNs();
  }
  if (!IsCallerInBackground)
    return advance(BackgroundNs, readClockNs(CLOCK_PROCESS_CPUTIME_ID));
  // The caller's own clock keeps running, so it is read last. The first round
  // only warms the caches, which keeps the two readings close together.
  uint64_t ProgramNs = 0;
  for (int Round = 0; Round < 2; ++Round) {
    uint64_t OwnNs = BackgroundNs + readClockNs(CLOCK_THREAD_CPUTIME_ID);
    ProgramNs = advance(OwnNs, readClockNs(CLOCK_PROCESS_CPUTIME_ID));
  }
  return ProgramNs;
}

} // namespace cygnet::runtime
