//===- RootCells.h - Times of entries in the live profile -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ROOTS_ROOTCELLS_H
#define CYGNET_HOST_ROOTS_ROOTCELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

/// One octave of the histogram of a root's entries, in cycles of the TSC.
/// Octave 0 has a bucket for each duration under Steps. Each further one has
/// twice the durations of the one before, in as many buckets.
struct Durations : Cell {
  static constexpr Kind CellKind = Kind::Durations;
  static constexpr unsigned StepBits = 4, Steps = 1 << StepBits,
                            OctaveCount = 65 - StepBits;
  Ref<Path> Root;
  uint32_t Octave;
  Counter Counts[Steps];

  /// Calls \p Visit with the number, the middle and the count of each bucket.
  template <typename Visitor> void forEachBucket(Visitor Visit) const {
    unsigned Shift = Octave % OctaveCount;
    for (uint64_t Step = 0; Step < Steps; ++Step)
      if (uint64_t Count = Counts[Step].load())
        Visit(uint64_t{Shift} * Steps + Step,
              Shift
                  ? ((Steps + Step) << (Shift - 1)) + (uint64_t{1} << Shift) / 4
                  : Step,
              Count);
  }
};

/// Samples of one kind on one path.
struct PlacedSamples {
  Ref<Path> Place;
  uint64_t Ns;
  uint32_t Count;
  SampleKind Kind;
};

/// One entry of a root.
struct TimedEntry {
  /// This is 0 in an unused TimedEntry.
  uint64_t Cycles;
  /// The final part of Cycles whose samples were still in the thread's ring
  /// buffer when the entry ended.
  uint64_t SampledCycles;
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
  Ref<Path> Root;
  TimedEntry Entry;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_ROOTS_ROOTCELLS_H
