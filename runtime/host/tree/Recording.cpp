//===- Recording.cpp - Starting, stopping and resetting -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Recording.h"
#include "host/base/BackgroundThread.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/tree/Extension.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

static uint64_t LastProcessCpuReading GUARDED_BY(FiguresLock);

static void addToHistory(Thread &Sampled, Node &Path, Sample Taken) {
  uint64_t LengthNs = Taken.LengthNs ? Taken.LengthNs : Taken.Weight;
  uint64_t EndNs = Taken.EndNs ? Taken.EndNs : monotonicNs();
  if (!Sampled.Figures->Lock.tryLock())
    return;
  if (!Sampled.History.add(*Sampled.Figures,
                           {refTo(Path), advance(LengthNs, EndNs), EndNs,
                            Taken.Weight, Taken.Count, Taken.Kind}))
    addCaveat(CaveatCode::TimelineLost);
  if (Path.Parent && HasTimedEntries.load()) {
    if (!Sampled.Recent)
      Sampled.Recent = create<RecentSamples>(Priority::Low);
    if (Sampled.Recent)
      Sampled.Recent->add({refTo(Path), LengthNs, Taken.Count, Taken.Kind});
  }
  Sampled.Figures->Lock.unlock();
}

Node &recordSample(Thread &Sampled, Context Place, Sample Taken) {
  Node *Path = Place.node();
  Extension::forEach(
      [&](Extension &Attached) { Attached.noteSample(Sampled, Taken, Path); });
  Path = Path ? &copyPath(Sampled.Paths, *Path) : &Sampled.Paths.Top;
  addSample(*Path, Taken);
  addToHistory(Sampled, *Path, Taken);
  return *Path;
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
        advance(LastProcessCpuReading, Reading);
  LastProcessCpuReading = Reading;
}

void restartProcessClock() {
  updateAllThreads(/*AlwaysReadsNames=*/false);
  live::own().header().Process.CpuNs = 0;
}

static bool hasSamples(const live::Samples *Cell) {
  return Cell && !Cell->Counts.empty();
}

static void clearSamples(live::Samples *Cell) {
  if (Cell)
    Cell->Counts.clear();
}

bool hasFigures(Node &Path) {
  if (live::own().recordedCalls(*Path.Figures) ||
      hasSamples(Path.Samples.load()))
    return true;
  DetailedNode *Detailed = detailsOf(Path);
  if (!Detailed)
    return false;
  for (const Counter &Count : Detailed->details().Counts)
    if (Count.load())
      return true;
  bool HasDurations = false;
  if (const EntryTimes *Times = Detailed->Durations.load())
    Times->forEachBucket([&](auto...) { HasDurations = true; });
  return HasDurations || hasSamples(Detailed->SamplesWhileHeld.load());
}

/// Ends the period of recording, or the pause, for one node. Gives false if its
/// edges have been idle for so long that later switches should pass it by.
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

void publishTickRate() {
  if (HasTimedEntries.load())
    live::own().header().NsPerTick.store(nsPerTick());
}

void publishSwitches() {
  live::own().header().IsRecording.store(IsRecording.load());
  live::own().header().UsesRoots.store(UsesRoots.load());
}

static void clearHistory(Thread &Cleared) {
  ScopedLock Changing(Cleared.Figures->Lock);
  Cleared.History.clear();
  Cleared.Paths.forEachNode([](Node &Path) {
    if (DetailedNode *Root = detailsOf(Path); Root && Root->Durations.load())
      Root->Durations.load()->clear();
  });
}

void clearFigures(Thread &Cleared) {
  clearHistory(Cleared);
  Cleared.Paths.forEachNode([](Node &Path) REQUIRES(FiguresLock) {
    Path.Figures->BaselineCalls = countEdgeCalls(Path);
    Path.Figures->FrozenCalls = -Path.slowCalls().load();
    clearSamples(Path.Samples.load());
    if (DetailedNode *Detailed = detailsOf(Path)) {
      for (Counter &Count : Detailed->details().Counts)
        Count.clear();
      clearSamples(Detailed->SamplesWhileHeld.load());
    }
  });
  Extension::forEach(
      [&](Extension &Attached) { Attached.clearFigures(Cleared); });
  ScopedLock Changing(Cleared.Lock);
  Cleared.Times.clear();
  Cleared.Count = Cleared.isRunning();
  publish(Cleared);
}

void clearAllFigures() {
  ++live::own().header().Process.Epoch;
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
