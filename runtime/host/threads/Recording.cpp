//===- Recording.cpp - Starting, stopping and resetting -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/Recording.h"
#include "host/base/System.h"
#include "host/os/BackgroundThread.h"
#include "host/threads/Part.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

static uint64_t LastProcessCpuReading GUARDED_BY(FiguresLock);

Node &pathOfSample(Thread &Sampled, Context Place) {
  Node *Path = Place.node();
  Part::forEach(
      [&](Part &Listener) { Path = Listener.correctPath(Sampled, Path); });
  return Path ? copyPath(Sampled.Paths, *Path) : Sampled.Paths.Top;
}

void recordSample(Thread &Sampled, Node &Path, Sample Taken) {
  addSample(Path, Taken);
  Taken.LengthNs = Taken.LengthNs ? Taken.LengthNs : Taken.Weight;
  Taken.EndNs = Taken.EndNs ? Taken.EndNs : monotonicNs();
  Part::forEach(
      [&](Part &Listener) { Listener.sampleCounted(Sampled, Taken, Path); });
}

void updateThread(Thread &Measured, bool AlwaysReadsName) {
  if (!Measured.isRunning())
    return;
  long Tid = Measured.Tid.load();
  if (Measured.Times.update(Tid, IsRecording.load()) || AlwaysReadsName)
    readThreadName(Tid, Measured.Name);
  publish(Measured);
}

void updateAllThreads(bool AlwaysReadsNames) {
  forEachThread([&](Thread &Measured) {
    if (!Measured.isRunning())
      return;
    ScopedLock Reading(Measured.Lock);
    updateThread(Measured, AlwaysReadsNames);
  });
  uint64_t Reading = programCpuNs();
  if (IsRecording.load())
    live::own().header().Process.CpuNs +=
        lessOrZero(Reading, LastProcessCpuReading);
  LastProcessCpuReading = Reading;
}

void restartProcessClock() {
  updateAllThreads(/*AlwaysReadsNames=*/false);
  live::own().header().Process.CpuNs = 0;
}

void countEarlierCpuTime() {
  ScopedLock Changing(FiguresLock);
  live::own().header().Process.CpuNs = LastProcessCpuReading;
}

/// Ends the period of recording, or the pause, for one node. Returns false if
/// its edges have been idle for so long that later starts and stops should skip
/// it.
static bool endPeriod(Node &Path) REQUIRES(FiguresLock) {
  // A path may be called only while recording is on, or only while it is off.
  constexpr unsigned MostIdleSwitches = 1;
  uint64_t NewCalls = countEdgeCalls(Path) - Path.Figures->BaselineCalls;
  Path.Figures->BaselineCalls += NewCalls;
  if (IsRecording.load())
    Path.Figures->FrozenCalls += NewCalls;
  bool StaysActive = NewCalls || Path.IdleSwitches < MostIdleSwitches;
  Path.IdleSwitches = !NewCalls && StaysActive ? Path.IdleSwitches + 1 : 0;
  return StaysActive;
}

void setRecording(bool Records) {
  if (Records == IsRecording.load())
    return;
  updateAllThreads(/*AlwaysReadsNames=*/false);
  forEachThread([](Thread &Owner) { keepEdgesIf(Owner.Paths, endPeriod); });
  IsRecording.store(Records);
  publishSwitches();
}

void publishSwitches() {
  live::own().header().IsRecording.store(IsRecording.load());
  live::own().header().UsesRoots.store(UsesRoots.load());
}

void clearFigures(Thread &Cleared) {
  Cleared.Paths.forEachNode([](Node &Path) REQUIRES(FiguresLock) {
    Path.Figures->BaselineCalls = countEdgeCalls(Path);
    Path.Figures->FrozenCalls = -Path.slowCalls().load();
    if (live::Samples *Samples = Path.Samples.load())
      Samples->Counts.clear();
    for (unsigned Index = 1; Index < Path.counterCount(); ++Index)
      Path.counter(Index).clear();
  });
  Part::forEach([&](Part &Listener) { Listener.clearFigures(Cleared); });
  ScopedLock Changing(Cleared.Lock);
  Cleared.Times.clear();
  Cleared.Count = Cleared.isRunning();
  publish(Cleared);
}

void clearAllFigures() {
  ++live::own().header().Process.Epoch;
  restartProcessClock();
  forEachThread(clearFigures);
  Part::forEach([](Part &Listener) { Listener.reset(); });
}

} // namespace cygnet::runtime
