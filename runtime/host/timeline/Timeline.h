//===- Timeline.h - One thread's samples in order -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// When a timeline is full, time is cut into *bins*, and the samples of one kind
// in one bin become one moment. The moment keeps one of their paths, drawn in
// proportion to their weights, and the sum of those weights. So each path's
// expected time in a bin stays what it was. The bins double each time that the
// timeline is full again:
//
//   samples   a a b a | b b b c     each of weight 1
//   moments      a    |    b        each of weight 4; a was drawn at 3 to 1
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_TIMELINE_TIMELINE_H
#define CYGNET_HOST_TIMELINE_TIMELINE_H

#include "host/base/Random.h"
#include "host/live/Memory.h"
#include "host/timeline/TimelineCells.h"

namespace cygnet::runtime {

using live::Moment;

/// A Timeline that is all zeros is valid and empty.
class Timeline {
public:
  static constexpr uint32_t FirstCapacity = 64, MostMoments = 4096;
  /// No timeline grows once all timelines together have this many bytes. A
  /// thread that starts when they have 1.5 times as many gets no timeline.
  static constexpr uint64_t BytesOfAll = 8 << 20;

  /// Returns false if there is no memory at all.
  bool add(const live::Thread &Owner, const Moment &Added);
  void clear();

  const Moment *begin() const { return Moments; }
  const Moment *end() const { return Moments + Size; }

  /// A forked child has the whole allowance.
  static void restartInChild();

private:
  uint64_t binOf(const Moment &Kept) const { return Kept.StartNs >> BinBits; }
  bool tryToMerge(const Moment &Added);
  void insert(Moment Added);
  bool grow(const live::Thread &Owner);
  void thin();

  live::Timeline *Cell;
  /// The moments follow the cell, in the order of their bins.
  Moment *Moments;
  uint32_t Size, Capacity;
  /// A bin is 2 to this power of nanoseconds long.
  unsigned BinBits;
  Random Chance;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_TIMELINE_TIMELINE_H
