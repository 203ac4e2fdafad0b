//===- EntryTimes.h - How long the entries of one path took ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each entry adds to a histogram with 16 buckets for each doubling, so a
// bucket's middle is within 3.2% of all that it counts. Durations are in the
// cycles of the TSC, which become nanoseconds only in a save. An
// entry that is among the ten slowest so far is kept, with the samples that
// fell during it.
//
// A slow start must not hide all later entries, so the slowest of each *window*
// of the run is kept too. A window is 0.13 s at first. When there are too many,
// neighbours join, so that windows grow with their age.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_ENTRYTIMES_H
#define CYGNET_HOST_ENTRIES_ENTRYTIMES_H

#include "host/entries/EntryCells.h"
#include "host/os/Tsc.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

using live::PlacedSamples;
using live::TimedEntry;

/// A ring buffer of a thread's latest samples, from which a slow entry copies
/// those that fell during it.
struct RecentSamples {
  static constexpr unsigned Capacity = 512;
  struct {
    uint64_t Cycles;
    PlacedSamples Taken;
  } Ring[Capacity];
  /// The number of samples that were ever added.
  uint64_t Count;
  /// When the last was added. This may be read without the lock.
  Shared<uint64_t> LatestTsc;

  void add(const PlacedSamples &Taken) {
    LatestTsc.store(tscIfAllowed());
    Ring[Count++ % Capacity] = {LatestTsc.load(), Taken};
  }
  /// Gives \p Entry the samples that fell in a span. Returns the cycles at its
  /// start whose samples are gone.
  uint64_t copyTo(TimedEntry &Entry, uint64_t StartTsc, uint64_t EndTsc) const;
};

/// The entries of one path that ended in one thread. Only that thread adds, and
/// the lock of its cell guards the slowest entries.
class EntryTimes {
public:
  void setPath(const Node &Path) { Timed = refTo(Path); }

  /// Returns false at the memory limit.
  bool count(uint64_t Cycles, uint64_t SuspendedCycles, uint64_t Entries = 1);
  bool mayKeep(uint64_t Cycles) const {
    return Cycles > Threshold.load() ||
           LastWindow.load() != CurrentWindow.load();
  }
  /// Keeps a copy of \p Entry if it is among the slowest of all, or of its
  /// window.
  void offer(const TimedEntry &Entry);
  void clear();
  /// Adds the entries of \p Other, with their paths copied into \p Paths.
  void add(const EntryTimes &Other, Tree &Paths);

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

  /// While the run is in LastWindow, an entry must take more than Threshold
  /// cycles to be kept.
  Shared<uint64_t> Threshold, LastWindow;
  live::Ref<live::Path> Timed;
  Shared<live::Durations *> Octaves[live::Durations::OctaveCount];
  live::SlowEntry *Slowest[10];
  /// The slowest entry of each window, oldest first. The cells past WindowCount
  /// are spare.
  live::SlowEntry *ByWindow[MostWindows];
  unsigned WindowCount;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ENTRIES_ENTRYTIMES_H
