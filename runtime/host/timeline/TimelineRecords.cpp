//===- TimelineRecords.cpp - Saving timelines -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Writer.h"
#include "host/timeline/TimelineCells.h"

namespace cygnet::runtime {

static void putMoments(Writer &Save, const live::Thread &Owner,
                       live::Ref<live::Timeline> Place) {
  auto InUs = [&](uint64_t Ns) {
    return lessOrZero(Ns, Save.First.StartNs) / Microsecond;
  };
  uint64_t Size = Save.get(Place).Size;
  const auto *Moments = reinterpret_cast<const live::Moment *>(
      &Save.get(Place, Size * sizeof(live::Moment)) + 1);
  for (uint64_t Index = 0; Save.isWhole() && Index < Size; ++Index)
    if (const live::Moment &Piece = Moments[Index]; Save.canName(Piece.Place))
      Save.Out.put(
          format::Moment{Owner.Number, Save.numberOf(Piece.Place),
                         static_cast<uint64_t>(Piece.Kind), Piece.Count,
                         Piece.Weight, InUs(Piece.StartNs),
                         lessOrZero(InUs(Piece.EndNs), InUs(Piece.StartNs))});
}

void putTimelineRecords(Writer &Save) {
  Save.forEach<live::Timeline>([&](const live::Timeline &History, auto Place) {
    live::Thread &Owner = Save.get(History.Owner);
    Save.whileLocked(Owner, [&] { putMoments(Save, Owner, Place); });
  });
}

} // namespace cygnet::runtime
