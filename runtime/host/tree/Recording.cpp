//===- Recording.cpp - Starting, stopping and resetting -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Recording.h"
#include "host/base/BackgroundThread.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include "host/tree/Extension.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

static uint64_t Clearings GUARDED_BY(FiguresLock);
static uint64_t ProcessCpuNs GUARDED_BY(FiguresLock);
static uint64_t LastProcessCpuReading GUARDED_BY(FiguresLock);

static void addToHistory(Thread &Sampled, Node &Path, Sample Taken) {
  uint64_t LengthNs = Taken.LengthNs ? Taken.LengthNs : Taken.Weight;
  uint64_t EndNs = Taken.EndNs ? Taken.EndNs : monotonicNs();
  if (!Sampled.HistoryLock.tryLock())
    return;
  if (!Sampled.History.add({&Path, advance(LengthNs, EndNs), EndNs,
                            Taken.Weight, Taken.Count, Taken.Kind}))
    addCaveat(CaveatCode::TimelineLost);
  if (Path.Parent && HasTimedEntries.load()) {
    if (!Sampled.Recent)
      Sampled.Recent = create<RecentSamples>(Priority::Low);
    if (Sampled.Recent)
      Sampled.Recent->add({&Path, LengthNs, Taken.Count, Taken.Kind});
  }
  Sampled.HistoryLock.unlock();
}

Node &recordSample(Thread &Sampled, Context Place, Sample Taken) {
  Node *Path = Place.node();
  Extension::forEach(
      [&](Extension &Attached) { Attached.noteSample(Sampled, Taken, Path); });
  Path = Path ? &copyPath(Sampled.Paths, *Path) : &Sampled.Paths.Top;
  Path->Samples.add(Taken);
  addToHistory(Sampled, *Path, Taken);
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
  return Path.FrozenCalls + Path.SlowCalls.load() +
         (IsRecording.load() ? countEdgeCalls(Path) - Path.BaselineCalls : 0);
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
  bool HasDurations = false;
  if (const EntryTimes *Times = Detailed->Durations.load())
    Times->forEachBucket([&](auto...) { HasDurations = true; });
  return HasDurations || !Detailed->SamplesWhileHeld.empty();
}

/// Ends the period of recording, or the pause, for one node. Gives false if its
/// edges have been idle for so long that later switches should pass it by.
static bool endPeriod(Node &Path) REQUIRES(FiguresLock) {
  // A path may be called only while recording is on, or only while it is off.
  constexpr unsigned MostIdleSwitches = 1;
  uint64_t NewCalls = countEdgeCalls(Path) - Path.BaselineCalls;
  Path.BaselineCalls += NewCalls;
  if (IsRecording.load())
    Path.FrozenCalls += NewCalls;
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
}

static void clearHistory(Thread &Cleared) {
  ScopedLock Changing(Cleared.HistoryLock);
  Cleared.History.clear();
  Cleared.Paths.forEachNode([](Node &Path) {
    if (DetailedNode *Root = detailsOf(Path); Root && Root->Durations.load())
      Root->Durations.load()->clear();
  });
}

void clearFigures(Thread &Cleared) {
  clearHistory(Cleared);
  Cleared.Paths.forEachNode([](Node &Path) REQUIRES(FiguresLock) {
    Path.BaselineCalls = countEdgeCalls(Path);
    Path.FrozenCalls = -Path.SlowCalls.load();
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
