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

using live::PlacedSamples;
using live::TimedEntry;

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

/// The entries of one root in one thread. Only that thread adds, and the lock
/// of its cell guards the slowest entries.
class EntryTimes {
public:
  /// Returns those of \p Root, or null at the memory limit.
  static EntryTimes *findOrCreate(DetailedNode &Root);

  /// Gives false at the memory limit.
  bool count(uint64_t Ticks, uint64_t Entries = 1);
  bool mayKeep(uint64_t Ticks) const {
    return Ticks > Threshold.load() ||
           LastWindow.load() != CurrentWindow.load();
  }
  /// Keeps a copy of \p Entry if it is among the slowest of all, or of its
  /// window.
  void offer(const TimedEntry &Entry);
  void clear();

  /// Calls \p Visit with the number, the middle and the count of each bucket.
  template <typename Visitor> void forEachBucket(Visitor Visit) const {
    for (const Shared<live::Durations *> &Octave : Octaves)
      if (const live::Durations *Buckets = Octave.load())
        Buckets->forEachBucket(Visit);
  }
  template <typename Visitor> void forEachSlowEntry(Visitor Visit) const {
    forEachCell([&](const live::SlowEntry &Kept) {
      if (Kept.Listing.load() != live::Kind::Unlisted)
        Visit(Kept.Entry);
    });
  }

  /// The observer sets the window that the run is in.
  static void noteTime(uint64_t MonotonicNs) {
    CurrentWindow.store(MonotonicNs >> WindowBits);
  }

private:
  static constexpr unsigned WindowBits = 27, MostWindows = 24;
  static inline Shared<uint64_t> CurrentWindow;

  template <typename Visitor> void forEachCell(Visitor Visit) const {
    for (live::SlowEntry *Kept : Slowest)
      if (Kept)
        Visit(*Kept);
    for (live::SlowEntry *Kept : ByWindow)
      if (Kept)
        Visit(*Kept);
  }

  live::SlowEntry *appendEntry(Priority Level) const;
  void listSlowEntries();
  bool isAmongSlowest(const TimedEntry &Entry) const;
  live::SlowEntry *&quickestOfSlowest();
  void offerToWindow(const TimedEntry &Entry);
  void joinTwoWindows(uint64_t NowNs);

  /// While the run is in LastWindow, an entry must take longer to be kept.
  Shared<uint64_t> Threshold, LastWindow;
  live::Ref<live::Path> Root;
  Shared<live::Durations *> Octaves[live::Durations::OctaveCount];
  live::SlowEntry *Slowest[10];
  /// The oldest comes first. Those past the count are spare.
  live::SlowEntry *ByWindow[MostWindows];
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
