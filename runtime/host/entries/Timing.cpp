//===- Timing.cpp - Timing the entries of roots, regions and requests -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/entries/Timing.h"
#include "host/threads/Part.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

/// The lock of a thread's cell guards its recent samples.
using ThreadsRecentSamples = PerThread<PartId::Timing, RecentSamples>;

static Shared<bool> HasTimedEntries;

static bool isTimed(const Node &Path) {
  return Path.Site && ((Path.flags() & format::SiteRoot) ||
                       format::isRegionOrRequest(Path.kind()));
}

static TimedPath *findTimedPath(const Node &Path) {
  return isTimed(Path) ? static_cast<TimedPath *>(Path.FeatureState.load())
                       : nullptr;
}

TimedPath *findOrAddTimedPath(Node &Path) {
  if (TimedPath *Known = findTimedPath(Path); Known || !isTimed(Path))
    return Known;
  if (auto *Added = create<TimedPath>(Path.flags() & format::SiteRoot
                                          ? Priority::Essential
                                          : Priority::Normal)) {
    Added->Times.setPath(Path);
    // A signal handler may have come first.
    Path.FeatureState.exchangeIf(nullptr, Added);
  }
  return findTimedPath(Path);
}

void noteTimedEntry() {
  HasTimedEntries.store(true);
  WasEntryTimed.store(true);
}

EntryTimes *countEntry(Node &Path, uint64_t Cycles, uint64_t SuspendedCycles) {
  Thread *Caller = CallingThread;
  if (!Caller || !IsRecording.load())
    return nullptr;
  // The entry may have begun before a fork, or on another thread.
  TimedPath *Own = findOrAddTimedPath(
      Path.Owner == &Caller->Paths ? Path : copyPath(Caller->Paths, Path));
  return Own && Own->Times.count(Cycles, SuspendedCycles) &&
                 Own->Times.mayKeep(Cycles)
             ? &Own->Times
             : nullptr;
}

/// The lock is held already if a signal handler has interrupted this thread
/// while it held the lock.
static bool mayLockCell() {
  return CallingThread && !CallingThread->Figures->Lock.isHeldByCaller();
}

void keepSlowEntry(EntryTimes &Times, TimedEntry &Ended) {
  if (!mayLockCell())
    return;
  Ended.EndNs = monotonicNs();
  Ended.Tid = CallingThread->Tid.load();
  ScopedLock Changing(CallingThread->Figures->Lock);
  Times.offer(Ended);
}

bool wasSampledSince(uint64_t Tsc) {
  const RecentSamples *Recent =
      CallingThread ? ThreadsRecentSamples::of(*CallingThread) : nullptr;
  return Recent && Recent->LatestTsc.load() >= Tsc;
}

uint64_t copySamples(TimedEntry &Entry, uint64_t StartTsc, uint64_t EndTsc) {
  if (!wasSampledSince(StartTsc) || !mayLockCell())
    return 0;
  ScopedLock Reading(CallingThread->Figures->Lock);
  return ThreadsRecentSamples::of(*CallingThread)
      ->copyTo(Entry, StartTsc, EndTsc);
}

[[gnu::noinline]] static void keepWholeEntry(EntryTimes &Times,
                                             uint64_t StartTsc, uint64_t Cycles,
                                             bool IsCollected) {
  TimedEntry Ended{Cycles};
  Ended.IsCollected = IsCollected;
  Ended.SampledCycles =
      Cycles - copySamples(Ended, StartTsc, StartTsc + Cycles);
  keepSlowEntry(Times, Ended);
}

void endTiming(Node &Path, uint64_t StartTsc, bool IsCollected) {
  if (!StartTsc || !MayReadTsc.load())
    return;
  uint64_t Cycles = larger<uint64_t>(lessOrZero(readTsc(), StartTsc), 1);
  if (EntryTimes *Times = countEntry(Path, Cycles, /*SuspendedCycles=*/0))
    keepWholeEntry(*Times, StartTsc, Cycles, IsCollected);
}

template <typename Visitor>
static void forEachTimedPath(Thread &Owner, Visitor Visit) {
  Owner.Paths.forEachNode([&](Node &Path) {
    if (TimedPath *Timed = findTimedPath(Path))
      Visit(Path, *Timed);
  });
}

static void publishTscRate() {
  if (HasTimedEntries.load())
    live::own().header().NsPerCycle.store(nsPerCycle());
}

namespace {
class Timing final : public Part {
  void describe(format::Process &) override { publishTscRate(); }

  bool beforeLook() override {
    EntryTimes::noteTime(monotonicNs());
    if (!WasEntryTimed.exchange(false))
      return false;
    publishTscRate();
    return true;
  }

  void sampleCounted(Thread &Sampled, Sample Taken, Node &Path) override {
    if (!Path.Parent || !HasTimedEntries.load() ||
        !Sampled.Figures->Lock.tryLock())
      return;
    if (auto *Recent =
            ThreadsRecentSamples::findOrCreate(Sampled, Priority::Low))
      Recent->add({refTo(Path), Taken.LengthNs, Taken.Count, Taken.Kind});
    Sampled.Figures->Lock.unlock();
  }

  /// Only a holder of FiguresLock uses the entries of a group.
  void addFigures(Thread &Ended, Thread &Group) override {
    ScopedLock Reading(Ended.Figures->Lock);
    forEachTimedPath(Ended, [&](Node &Path, TimedPath &Timed) {
      if (TimedPath *Sum = findOrAddTimedPath(copyPath(Group.Paths, Path)))
        Sum->Times.add(Timed.Times, Group.Paths);
    });
  }

  void clearFigures(Thread &Cleared) override {
    ScopedLock Changing(Cleared.Figures->Lock);
    forEachTimedPath(Cleared,
                     [](Node &, TimedPath &Timed) { Timed.Times.clear(); });
  }

  /// The next entry of each root is collected, as the first one was.
  void reset() override {
    forEachThread([](Thread &Owner) {
      forEachTimedPath(
          Owner, [](Node &, TimedPath &Timed) { Timed.EntriesToSkip = 0; });
    });
  }
} AllTiming;
} // namespace

Part &TimingPart = AllTiming;

} // namespace cygnet::runtime
