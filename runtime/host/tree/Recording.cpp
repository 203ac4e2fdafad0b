//===- Recording.cpp - Starting, stopping and resetting -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Recording.h"
#include "host/base/BackgroundThread.h"
#include "host/base/System.h"
#include "host/tree/Extension.h"

namespace cygnet::runtime {

Shared<bool> IsRecording{true};

static uint64_t Clearings GUARDED_BY(FiguresLock);
static uint64_t ProcessCpuNs GUARDED_BY(FiguresLock);
static uint64_t LastProcessCpuReading GUARDED_BY(FiguresLock);

Node &recordSample(Thread &Sampled, Context Place, Sample Taken) {
  Node *Path = Place.node();
  Extension::forEach(
      [&](Extension &Attached) { Attached.noteSample(Sampled, Taken, Path); });
  if (!Path)
    Path = &Sampled.Paths.Top;
  Path->Samples.add(Taken);
  return *Path;
}

void updateThread(Thread &Measured, bool AlwaysReadsName) {
  if (!Measured.isRunning())
    return;
  long Tid = Measured.Tid.load();
  if (Measured.Times.update(Tid, IsRecording.load()) || AlwaysReadsName)
    readThreadName(Tid, Measured.Name);
}

void updateAllThreads(bool AlwaysReadsNames) {
  forEachThread([&](Thread &Measured) {
    if (!Measured.isRunning())
      return;
    ScopedLock Reading(Measured.Lock);
    updateThread(Measured, AlwaysReadsNames);
  });
  uint64_t Reading = BackgroundThread::programCpuNs();
  if (IsRecording.load())
    ProcessCpuNs += advance(LastProcessCpuReading, Reading);
  LastProcessCpuReading = Reading;
}

void restartProcessClock() {
  updateAllThreads(/*AlwaysReadsNames=*/false);
  ProcessCpuNs = 0;
}

uint64_t recordedProcessCpuNs() { return ProcessCpuNs; }

uint64_t recordedCalls(const Node &Path) {
  return Path.FrozenCalls +
         (IsRecording.load() ? countCalls(Path) - Path.BaselineCalls : 0);
}

bool hasFigures(Node &Path) {
  if (recordedCalls(Path) || !Path.Samples.empty())
    return true;
  DetailedNode *Detailed = detailsOf(Path);
  if (!Detailed)
    return false;
  for (const Counter &Count : Detailed->Details)
    if (Count.load())
      return true;
  return !Detailed->SamplesWhileHeld.empty();
}

void setRecording(bool Records) {
  if (Records == IsRecording.load())
    return;
  updateAllThreads(/*AlwaysReadsNames=*/false);
  forEachThread([&](Thread &Owner) {
    Owner.Paths.forEachNode([&](Node &Path) REQUIRES(FiguresLock) {
      if (Records)
        Path.BaselineCalls = countCalls(Path);
      else
        Path.FrozenCalls = recordedCalls(Path);
    });
  });
  IsRecording.store(Records);
}

void clearFigures(Thread &Cleared) {
  Cleared.Paths.forEachNode([](Node &Path) REQUIRES(FiguresLock) {
    Path.BaselineCalls = countCalls(Path);
    Path.FrozenCalls = 0;
    Path.Samples.clear();
    if (DetailedNode *Detailed = detailsOf(Path)) {
      for (Counter &Count : Detailed->Details)
        Count.clear();
      Detailed->SamplesWhileHeld.clear();
    }
  });
  Extension::forEach(
      [&](Extension &Attached) { Attached.clearFigures(Cleared); });
  ScopedLock Changing(Cleared.Lock);
  Cleared.Times.clear();
  Cleared.Count = Cleared.isRunning();
}

uint64_t currentEpoch() { return Clearings + 1; }

void clearAllFigures() {
  ++Clearings;
  restartProcessClock();
  forEachThread([](Thread &Cleared) REQUIRES(FiguresLock) {
    clearFigures(Cleared);
    Cleared.Paths.forEachNode([](Node &Path) {
      // The next entry of each root is collected, as the first one was.
      if (DetailedNode *Detailed = detailsOf(Path))
        Detailed->EntriesToSkip = 0;
    });
  });
}

} // namespace cygnet::runtime
