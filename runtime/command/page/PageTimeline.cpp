//===- PageTimeline.cpp - The page's data on the run's timeline -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "page/PageTimeline.h"
#include "estimate/Estimate.h"
#include "model/Frames.h"
#include "page/TreeColumns.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

namespace {
/// A *lane* is one thread or, in a large run, all threads of a rank. The last
/// lane may have all the rest.
class Lanes {
public:
  explicit Lanes(const Profile &Run);

  uint32_t of(uint32_t Thread) const { return ByThread[Thread]; }
  void write(json::OStream &Out) const;

private:
  static constexpr size_t MostLanes = 256;

  const Profile &Run;
  bool AreThreads;
  /// These are indexed by thread.
  std::vector<uint32_t> ByThread, Ranks;
  std::vector<TimeSpan> Lives;
};
} // namespace

Lanes::Lanes(const Profile &Run)
    : Run(Run),
      AreThreads(Run.Threads.size() < MostLanes || Run.Ranks.size() == 1),
      Lives(Run.Threads.size(), {UINT64_MAX, 0}) {
  for (auto [Index, Thread] : enumerate(Run.Threads)) {
    auto After =
        partition_point(Run.Ranks, [&, &Thread = Thread](const RankInfo &Rank) {
          return Rank.Process <= Thread.Process;
        });
    Ranks.push_back(After - Run.Ranks.begin() - 1);
    ByThread.push_back(
        std::min<size_t>(AreThreads ? Index : Ranks.back(), MostLanes));
  }
  for (const Moment &Kept : Run.Past.Timeline) {
    TimeSpan &Life = Lives[Kept.Thread];
    Life = {std::min(Life.FromNs, Kept.StartNs),
            std::max(Life.ToNs, Kept.EndNs)};
  }
}

void Lanes::write(json::OStream &Out) const {
  std::map<uint32_t, std::set<uint32_t>> OfRank;
  json::Array Workers, Fits;
  auto RankName = [&](uint32_t Rank) {
    return (Run.hasRanks() ? "rank " : "process ") +
           Run.rankName(Run.Ranks[Rank]);
  };
  for (auto [Thread, Lane, Rank, Life] :
       zip_equal(Run.Threads, ByThread, Ranks, Lives)) {
    if (Lane == MostLanes)
      continue;
    OfRank[Rank].insert(Lane);
    if (!AreThreads)
      continue;
    Workers.push_back(
        json::Array{Thread.Name + (Thread.Tid ? " " + utostr(Thread.Tid) : "") +
                        (Run.Ranks.size() > 1 ? ", of " + RankName(Rank) : ""),
                    json::Array{Lane}});
    Fits.push_back(
        isWholeLifeRecorded(Thread.Count, Life, Thread.Times[Metric::WallNs])
            ? json::Value(json::Array{Life.FromNs, Life.ToNs,
                                      Thread.Times[Metric::ReadyNs]})
            : nullptr);
  }
  Out.attribute("fits", std::move(Fits));
  Out.attributeArray("workers", [&] {
    for (const auto &[Rank, Own] : OfRank)
      if (Run.Ranks.size() > 1)
        Out.value(json::Array{RankName(Rank), json::Array(Own)});
    for (const json::Value &Thread : Workers)
      Out.value(Thread);
  });
}

/// Returns the stack of each thread's time outside all paths, or Top if the
/// profile has no node for that.
static std::vector<PathId> addOutsideStacks(const Profile &Run,
                                            CallTree &Stacks) {
  std::vector<bool> HasPaths(Run.Threads.size());
  for (const Moment &Kept : Run.Past.Timeline)
    HasPaths[Kept.Thread] = HasPaths[Kept.Thread] || Kept.Stack != Top;
  std::vector<PathId> Outside(Run.Threads.size(), Top);
  for (PathId Id = Run.Tree[Top].FirstChild; Id;
       Id = Run.Tree[Id].NextSibling) {
    if (Run.siteOf(Id).Kind != SiteKind::Outside)
      continue;
    bool IsForThreads = Run.siteOf(Id).Label == UnprobedThreadsLabel;
    for (auto [Index, Thread] : enumerate(Run.Threads))
      if (!Outside[Index] ||
          IsForThreads == (!HasPaths[Index] && !Thread.IsMain))
        Outside[Index] = Stacks.child(Top, Run.Tree[Id].Site);
  }
  return Outside;
}

void writeTimeline(json::OStream &Out, const Profile &Run) {
  constexpr uint64_t Bins = 500;
  const History &Past = Run.Past;
  uint64_t FromNs = UINT64_MAX, ToNs = 0;
  for (const Moment &Kept : Past.Timeline) {
    FromNs = std::min(FromNs, Kept.StartNs);
    ToNs = std::max(ToNs, Kept.EndNs);
  }
  uint64_t BinNs = (ToNs - FromNs) / Bins + 1;
  Lanes Threads(Run);
  CallTree Stacks = Past.Stacks;
  std::vector<PathId> Outside = addOutsideStacks(Run, Stacks);
  std::map<std::tuple<uint64_t, PathId, uint32_t, unsigned>,
           std::array<double, 4>>
      Pieces;
  for (const Moment &Kept : Past.Timeline) {
    PathId Stack = Kept.Stack ? Kept.Stack : Outside[Kept.Thread];
    uint64_t First = (Kept.StartNs - FromNs) / BinNs,
             Last = (Kept.EndNs - FromNs) / BinNs;
    unsigned Entry =
        Kept.TopFlags & (format::SiteFirstEntry | format::SiteUncollected);
    for (uint64_t Bin = First; Bin <= Last && Stack != Top; ++Bin) {
      double BinStartNs = FromNs + double(Bin) * BinNs;
      double Part = First == Last
                        ? 1
                        : (std::min<double>(Kept.EndNs, BinStartNs + BinNs) -
                           std::max<double>(Kept.StartNs, BinStartNs)) /
                              (Kept.EndNs - Kept.StartNs);
      auto &[CpuNs, BlockedNs, ReadyNs, Samples] =
          Pieces[{Bin, Stack, Threads.of(Kept.Thread), Entry}];
      CpuNs += Part * Kept.CpuNs;
      ReadyNs += Part * Kept.ReadyNs;
      BlockedNs +=
          Part * lessOrZero(lessOrZero(Kept.WallNs, Kept.CpuNs), Kept.ReadyNs);
      Samples += 100 * Part * Kept.Samples;
    }
  }
  Out.attribute("start_ns", FromNs);
  Out.attribute("bin_ns", BinNs);
  Out.attribute("bins", Bins);
  Threads.write(Out);
  // Each bin has the largest size that the heap had in it.
  Out.attributeArray("heap", [&] {
    double Bytes = 0;
    auto Next = Past.HeapChanges.begin(), End = Past.HeapChanges.end();
    for (uint64_t Bin = 1; !Past.HeapChanges.empty() && Bin <= Bins; ++Bin) {
      double Most = Bytes;
      for (; Next != End && Next->first < FromNs + Bin * BinNs; ++Next)
        Most = std::max(Most, Bytes += Next->second);
      Out.value(toWhole(Most));
    }
  });
  Out.attributeObject("stacks", [&] { writeShape(Out, Stacks); });
  Out.attributeArray("pieces", [&] {
    for (const auto &[Key, Sums] : Pieces) {
      auto [Bin, Stack, Lane, Entry] = Key;
      Out.value(json::Array{Bin, Stack, Lane, Entry, toWhole(Sums[0]),
                            toWhole(Sums[1]), toWhole(Sums[2]),
                            toWhole(Sums[3])});
    }
  });
}

} // namespace cygnet
