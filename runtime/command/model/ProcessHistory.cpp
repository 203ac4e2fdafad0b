//===- ProcessHistory.cpp - The timeline and slow entries of one file -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/ProcessHistory.h"
#include "narrow/Span.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cygnet {

static Activity activityOf(uint64_t Kind) {
  if (Kind == static_cast<uint64_t>(format::SampleKind::Blocked))
    return Activity::Blocked;
  return Kind == static_cast<uint64_t>(format::SampleKind::Ready)
             ? Activity::Ready
             : Activity::OnCpu;
}

PathId ProcessHistory::stackOf(uint64_t Position) {
  SmallVector<uint64_t> Unknown;
  for (; Position && !Stacks.count(Position);
       Position = File.Paths[Position - 1].Parent)
    Unknown.push_back(Position);
  PathId Stack = Stacks.lookup(Position);
  for (uint64_t Next : reverse(Unknown))
    Stacks[Next] = Stack =
        Into.Stacks.child(Stack, Sites[File.Paths[Next - 1].Site - 1]);
  return Stack;
}

void ProcessHistory::addTimeline(const Estimate &Times) {
  std::vector<uint8_t> TopFlags = {0};
  for (const format::Path &Path : File.Paths)
    TopFlags.push_back(Path.Parent ? TopFlags[Path.Parent]
                                   : File.Sites[Path.Site - 1].Flags);
  for (auto [Record, Time] : zip_equal(File.Moments, Times.Moments)) {
    std::optional<uint32_t> Thread = Threads[Record.Thread - 1];
    if (!Thread || !Time[Metric::WallNs])
      continue;
    TimeSpan Span = spanOf(Record, File.Process);
    Into.Timeline.push_back(
        {*Thread, stackOf(Record.Path), SaturatingAdd(StartNs, Span.FromNs),
         SaturatingAdd(StartNs, Span.ToNs), Time[Metric::WallNs],
         Time[Metric::CpuNs], Time[Metric::ReadyNs],
         static_cast<uint32_t>(Record.Count), activityOf(Record.SampleKind),
         TopFlags[Record.Path]});
  }
  double Bytes = 0;
  auto ResizeHeap = [&](uint64_t Ns, double NewBytes) {
    Into.HeapChanges[SaturatingAdd(StartNs, Ns)] +=
        NewBytes - std::exchange(Bytes, NewBytes);
  };
  for (const format::HeapSize &Size : File.HeapSizes)
    ResizeHeap(SaturatingMultiply(Size.StartUs, uint64_t{1000}), Size.Bytes);
  if (Bytes)
    ResizeHeap(File.Process.Header.WallNs, 0);
}

std::vector<SlowEntry::Place>
ProcessHistory::placesOf(const SlowEntryRecords &Entry) {
  MapVector<std::pair<PathId, unsigned>, SampledTime> Times;
  double AllNs = 0;
  for (const format::EntrySamples &Samples : Entry.Samples) {
    Activity Doing = activityOf(Samples.SampleKind);
    SampledTime &Time =
        Times[{stackOf(Samples.Path), static_cast<unsigned>(Doing)}];
    addTo(Time.Ns, Samples.Ns);
    addTo(Time.Samples, Samples.Count);
    AllNs += Samples.Ns;
  }
  std::vector<SlowEntry::Place> Places;
  for (auto [Key, Time] : Times)
    if (Time.Ns)
      Places.push_back(
          {Key.first,
           static_cast<Activity>(Key.second),
           {toWhole(Time.Ns / AllNs * Entry.SampledNs), Time.Samples}});
  stable_sort(Places, [](const auto &Left, const auto &Right) {
    return Left.Time.Ns > Right.Time.Ns;
  });
  return Places;
}

/// Rounds \p Ns to seven significant bits. Each process has histogram buckets
/// of its own, and rounding keeps their merged number small while adding little
/// error.
static uint64_t roughly(uint64_t Ns) {
  int Dropped = std::max(bit_width(Ns) - 7, 0);
  return (Ns >> Dropped << Dropped) + (uint64_t{1} << Dropped) / 2;
}

void ProcessHistory::addEntries() {
  constexpr size_t MostKept = 100;
  for (const format::Durations &Record : File.Durations)
    if (Record.Count && threadOf(Record.Path)) {
      addTo(entriesOf(Record.Path).Counts[roughly(Record.Ns)], Record.Count);
      addTo(entriesOf(Record.Path).SuspendedNs, Record.SuspendedNs);
    }
  for (const SlowEntryRecords &Record : File.SlowEntries) {
    std::optional<uint32_t> Thread = threadOf(Record.Path);
    if (!Thread || entriesOf(Record.Path).Counts.empty())
      continue;
    EntryTimes &Times = entriesOf(Record.Path);
    Times.LongestKeptNs = std::max(Times.LongestKeptNs, Record.Ns);
    std::vector<SlowEntry> &Slowest = Times.Slowest;
    auto Place = partition_point(
        Slowest, [&](const SlowEntry &Kept) { return Kept.Ns >= Record.Ns; });
    if (Record.IsOutside ||
        static_cast<size_t>(Place - Slowest.begin()) == MostKept)
      continue;
    Slowest.insert(
        Place, {SaturatingAdd(StartNs, Record.StartNs), Record.Ns,
                Record.SampledNs, *Thread, Record.Tid, Record.WasCollected != 0,
                placesOf(Record), Record.SuspendedNs,
                SaturatingAdd(StartNs, Record.StartNs, Record.PauseAfterNs),
                Record.PauseNs, stackOf(Record.PausePath)});
    if (Slowest.size() > MostKept)
      Slowest.pop_back();
  }
}

} // namespace cygnet
