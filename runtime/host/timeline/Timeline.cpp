//===- Timeline.cpp - One thread's samples in order -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/timeline/Timeline.h"
#include "host/base/System.h"

namespace cygnet::runtime {

static Shared<uint64_t> TimelineBytes;

void Timeline::restartInChild() { TimelineBytes.store(0); }

static uint64_t lengthOf(const Moment &Kept) {
  return Kept.EndNs - Kept.StartNs;
}

bool Timeline::tryToMerge(const Moment &Added) {
  if (!Size)
    return false;
  // A thread that stays blocked needs only one moment, and loses nothing by it.
  if (Moment &Last = Moments[Size - 1];
      Added.Kind == SampleKind::Blocked && Last.Kind == Added.Kind &&
      Last.Place == Added.Place && Last.EndNs == Added.StartNs) {
    Last.EndNs = Added.EndNs;
    Last.Weight += Added.Weight;
    Last.Count += Added.Count;
    return true;
  }
  // Merging keeps one of the two paths at random, so a moment that is much
  // longer than a bin is never merged.
  uint64_t LongestNs = uint64_t{2} << BinBits;
  for (uint32_t Index = Size;
       Index-- && binOf(Moments[Index]) >= binOf(Added);) {
    Moment &Kept = Moments[Index];
    if (binOf(Kept) != binOf(Added) || Kept.Kind != Added.Kind ||
        larger(lengthOf(Kept), lengthOf(Added)) > LongestNs)
      continue;
    constexpr uint64_t Steps = 1 << 30;
    Kept.Weight += Added.Weight;
    if (double(Chance.below(Steps)) * double(Kept.Weight) <
        double(Added.Weight) * Steps)
      Kept.Place = Added.Place;
    Kept.StartNs = smaller(Kept.StartNs, Added.StartNs);
    Kept.EndNs = larger(Kept.EndNs, Added.EndNs);
    Kept.Count = 1;
    return true;
  }
  return false;
}

void Timeline::insert(Moment Added) {
  uint32_t Index = Size++;
  for (; Index && binOf(Moments[Index - 1]) > binOf(Added); --Index)
    Moments[Index] = Moments[Index - 1];
  Moments[Index] = Added;
}

bool Timeline::grow(const live::Thread &Owner) {
  uint32_t Wanted = Capacity ? 4 * Capacity : FirstCapacity;
  uint64_t Bytes = Wanted * sizeof(Moment);
  if (Wanted > MostMoments || TimelineBytes.load() + Bytes >
                                  BytesOfAll + (Capacity ? 0 : BytesOfAll / 2))
    return false;
  auto *Grown = live::append<live::Timeline>(Priority::Low, Bytes);
  if (!Grown)
    return false;
  TimelineBytes.add(Bytes);
  auto *Copies = reinterpret_cast<Moment *>(Grown + 1);
  for (uint32_t Index = 0; Index < Size; ++Index)
    Copies[Index] = Moments[Index];
  Grown->Owner = live::refTo(&Owner);
  if (Cell)
    Cell->Size = 0;
  Cell = live::list(Grown);
  Moments = Copies;
  Capacity = Wanted;
  return true;
}

void Timeline::thin() {
  constexpr unsigned FirstBinBits = 21;
  while (Size > Capacity - Capacity / 8) {
    BinBits = larger(BinBits + 1, FirstBinBits);
    uint32_t OldSize = Size;
    Size = 0;
    for (uint32_t Index = 0; Index < OldSize; ++Index)
      if (Moment Old = Moments[Index]; !tryToMerge(Old))
        insert(Old);
  }
}

bool Timeline::add(const live::Thread &Owner, const Moment &Added) {
  if (tryToMerge(Added))
    return true;
  if (Size == Capacity && !grow(Owner))
    thin();
  if (Size == Capacity)
    return false;
  insert(Added);
  Cell->Size = Size;
  return true;
}

void Timeline::clear() {
  Size = BinBits = 0;
  if (Cell)
    Cell->Size = 0;
}

} // namespace cygnet::runtime
