//===- EntryTimes.h - How long the entries of a root take -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each entry adds to a histogram with 16 buckets for each doubling, so a
// bucket's middle is within 3.2% of all that it counts. Durations are in the
// ticks of the processor's clock, which become nanoseconds only in a save. An
// entry that is among the ten slowest so far is kept, with the samples that
// fell during it.
//
// A slow start must not hide all later entries, so the slowest of each *window*
// of the run is kept too. A window is 0.13 s at first. When there are too many,
// neighbours join, so that windows grow with their age.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TREE_ENTRYTIMES_H
#define CYGNET_HOST_TREE_ENTRYTIMES_H

#include "host/base/Ticks.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

struct Thread;

/// Samples of one kind on one path.
struct PlacedSamples {
  Node *Path;
  uint64_t Ns;
  uint32_t Count;
  SampleKind Kind;
};

/// A thread's last samples, which a slow entry takes its own from.
struct RecentSamples {
  static constexpr unsigned Capacity = 512;
  struct {
    uint64_t Ticks;
    PlacedSamples Taken;
  } Ring[Capacity];
  /// All that were ever added.
  uint64_t Count;

  void add(const PlacedSamples &Taken) {
    Ring[Count++ % Capacity] = {ticksIfAllowed(), Taken};
  }
};

struct SlowEntry {
  /// This is 0 in one that is unused.
  uint64_t Ticks;
  /// The last part of Ticks, of which the samples were still at hand.
  uint64_t SampledTicks;
  uint64_t EndNs;
  long Tid;
  bool IsCollected;
  /// Where most of its samples fell. The first has no path, and all the rest.
  PlacedSamples Places[12];
};

/// The entries of one root in one thread. Zero bytes make an empty one. Only
/// that thread adds, and its HistoryLock guards the slowest entries.
class EntryTimes {
public:
  /// Gives false at the memory limit.
  bool count(uint64_t Ticks, uint64_t Entries = 1);
  bool mayKeep(uint64_t Ticks) const {
    return Ticks > Threshold.load() ||
           LastWindow.load() != CurrentWindow.load();
  }
  /// Keeps a copy of \p Entry if it is among the slowest of all, or of its
  /// window.
  void offer(const SlowEntry &Entry);
  void clear();

  /// Calls \p Visit with the number, the middle and the count of each bucket.
  template <typename Visitor> void forEachBucket(Visitor Visit) const {
    for (unsigned Octave = 0; Octave < OctaveCount; ++Octave)
      if (const Counter *Counts = Octaves[Octave].load())
        for (unsigned Step = 0; Step < Steps; ++Step)
          if (uint64_t Count = Counts[Step].load())
            Visit(Octave * Steps + Step, middleOf(Octave, Step), Count);
  }
  template <typename Visitor> void forEachSlowEntry(Visitor Visit) const {
    for (const SlowEntry *Entry : Slowest)
      if (Entry && Entry->Ticks)
        Visit(*Entry);
    for (unsigned Index = 0; Index < WindowCount; ++Index)
      if (!isAmongSlowest(*ByWindow[Index]))
        Visit(*ByWindow[Index]);
  }

  /// The observer sets the window that the run is in.
  static void noteTime(uint64_t MonotonicNs) {
    CurrentWindow.store(MonotonicNs >> WindowBits);
  }

private:
  static constexpr unsigned StepBits = 4, Steps = 1 << StepBits,
                            OctaveCount = 65 - StepBits;

  static uint64_t middleOf(unsigned Octave, uint64_t Step) {
    return Octave
               ? ((Steps + Step) << (Octave - 1)) + (uint64_t{1} << Octave) / 4
               : Step;
  }

  static constexpr unsigned WindowBits = 27, MostWindows = 24;
  static inline Shared<uint64_t> CurrentWindow;

  bool isAmongSlowest(const SlowEntry &Entry) const;
  SlowEntry *&quickestOfSlowest();
  void offerToWindow(const SlowEntry &Entry);
  void joinTwoWindows(uint64_t NowNs);

  /// While the run is in LastWindow, an entry must take longer to be kept.
  Shared<uint64_t> Threshold, LastWindow;
  /// Octave 0 has a bucket for each duration under Steps. Each further one has
  /// twice the durations of the one before, in as many buckets.
  Shared<Counter *> Octaves[OctaveCount];
  SlowEntry *Slowest[10];
  /// The oldest comes first. Those past the count are spare.
  SlowEntry *ByWindow[MostWindows];
  unsigned WindowCount;
};

/// Each entry that is timed sets these. The observer clears the second.
inline Shared<bool> HasTimedEntries, WasEntryTimed;

inline void beginEntry(layout::RootEntry &Entry) {
  Entry.StartTicks = Entry.Root ? ticksIfAllowed() : 0;
  if (!Entry.StartTicks || WasEntryTimed.load())
    return;
  HasTimedEntries.store(true);
  WasEntryTimed.store(true);
}

void endEntry(const layout::RootEntry &Entry);

/// Adds the entries of \p From to those of \p Into, a node of \p Group.
void addEntryTimes(const EntryTimes &From, DetailedNode &Into, Thread &Group);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TREE_ENTRYTIMES_H
