//===- EntryCells.h - The times of entries, in the live profile -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ENTRIES_ENTRYCELLS_H
#define CYGNET_HOST_ENTRIES_ENTRYCELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

/// One octave of the histogram of a path's entries, in cycles of the TSC.
/// Octave 0 has a bucket for each duration under Steps. Each further one has
/// twice the durations of the one before, in as many buckets.
struct Durations : Cell {
  static constexpr Kind CellKind = Kind::Durations;
  static constexpr unsigned StepBits = 4, Steps = 1 << StepBits,
                            OctaveCount = 65 - StepBits;
  Ref<Path> Timed;
  uint32_t Octave;
  Counter Counts[Steps];
  /// The cycles for which each bucket's entries were suspended, in all.
  Counter Suspended[Steps];

  /// Calls \p Visit with the number, the middle, the count and the suspended
  /// cycles of each bucket.
  template <typename Visitor> void forEachBucket(Visitor Visit) const {
    unsigned Shift = Octave % OctaveCount;
    for (uint64_t Step = 0; Step < Steps; ++Step)
      if (uint64_t Count = Counts[Step].load())
        Visit(uint64_t{Shift} * Steps + Step,
              Shift
                  ? ((Steps + Step) << (Shift - 1)) + (uint64_t{1} << Shift) / 4
                  : Step,
              Count, Suspended[Step].load());
  }
};

/// Samples of one kind on one path.
struct PlacedSamples {
  Ref<Path> Place;
  uint64_t Ns;
  uint32_t Count;
  SampleKind Kind;
};

/// A time for which no thread ran a request.
struct Pause {
  /// The first is from the start of the request.
  uint64_t AfterCycles, Cycles;
  Ref<Path> BegunAt;
};

/// One entry of a root, a region or a request.
struct TimedEntry {
  /// This is 0 in an unused TimedEntry.
  uint64_t Cycles;
  /// The part of Cycles that the samples stand for.
  uint64_t SampledCycles;
  uint64_t SuspendedCycles;
  Pause Longest;
  uint64_t EndNs;
  long Tid;
  uint8_t IsCollected;
  /// The paths on which most of the entry's samples fell. Element 0 has no
  /// path, and sums up all other samples.
  PlacedSamples Places[12];
};

/// This cell is listed only while its entry is among the slowest, and is not a
/// duplicate of another cell's.
struct SlowEntry : Cell {
  static constexpr Kind CellKind = Kind::SlowEntry;
  Ref<Path> Timed;
  TimedEntry Entry;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_ENTRIES_ENTRYCELLS_H
