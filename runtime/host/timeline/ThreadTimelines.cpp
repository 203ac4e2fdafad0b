//===- ThreadTimelines.cpp - A timeline for each thread -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Caveats.h"
#include "host/threads/Part.h"
#include "host/timeline/Timeline.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

/// The lock of a thread's cell guards its timeline.
using ThreadsTimeline = PerThread<PartId::Timeline, Timeline>;

namespace {
class ThreadTimelines final : public Part {
  void sampleCounted(Thread &Sampled, Sample Taken, Node &Path) override {
    if (!Sampled.Figures->Lock.tryLock())
      return;
    Timeline *History = ThreadsTimeline::findOrCreate(Sampled, Priority::Low);
    if (!History ||
        !History->add(*Sampled.Figures,
                      {refTo(Path), lessOrZero(Taken.EndNs, Taken.LengthNs),
                       Taken.EndNs, Taken.Weight, Taken.Count, Taken.Kind}))
      addCaveat(CaveatCode::TimelineLost);
    Sampled.Figures->Lock.unlock();
  }

  /// Only a holder of FiguresLock uses the timeline of a group.
  void addFigures(Thread &Ended, Thread &Group) override {
    Timeline *History = ThreadsTimeline::of(Ended);
    Timeline *Sum =
        History ? ThreadsTimeline::findOrCreate(Group, Priority::Low) : nullptr;
    if (!Sum)
      return;
    ScopedLock Reading(Ended.Figures->Lock);
    for (Moment Kept : *History) {
      Kept.Place = refTo(copyPath(Group.Paths, *nodeAt(Kept.Place)));
      Sum->add(*Group.Figures, Kept);
    }
  }

  void clearFigures(Thread &Cleared) override {
    if (Timeline *History = ThreadsTimeline::of(Cleared)) {
      ScopedLock Changing(Cleared.Figures->Lock);
      History->clear();
    }
  }

  void restartInChild() override { Timeline::restartInChild(); }
} Timelines;
} // namespace

Part &TimelinePart = Timelines;

} // namespace cygnet::runtime
