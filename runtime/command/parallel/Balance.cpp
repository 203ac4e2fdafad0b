//===- Balance.cpp - How evenly ranks and threads are loaded --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "parallel/Balance.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

void Balance::addRegions(const Records &File, const ThreadsPaths &Times,
                         ArrayRef<uint32_t> Sites,
                         const std::vector<bool> &IsThreadShown) {
  std::map<std::pair<uint32_t, uint64_t>, uint64_t> NsByRegionAndThread;
  for (auto [Index, Path] : enumerate(File.Paths)) {
    if (kindOf(File.Sites[Path.Site - 1]) != SiteKind::Parallel ||
        !IsThreadShown[Path.Thread])
      continue;
    uint64_t Outer = Path.Parent;
    while (Outer && File.Paths[Outer - 1].Site != Path.Site)
      Outer = File.Paths[Outer - 1].Parent;
    // A worker of a nested region has the outer region's path with no call.
    if (!Outer && Path.Calls)
      addTo(NsByRegionAndThread[{Sites[Path.Site - 1], Path.Thread}],
            Times.BusyNs[Index + 1]);
  }
  for (auto [Key, Ns] : NsByRegionAndThread) {
    ThreadSpread &Spread = Regions[Key.first];
    uint64_t Count = std::max<uint64_t>(File.Threads[Key.second - 1].Count, 1);
    addTo(Spread.Threads, Count);
    addTo(Spread.SumNs, Ns);
    Spread.LeastNs = std::min(Spread.LeastNs, Ns / Count);
    Spread.MostNs = std::max(Spread.MostNs, Ns / Count);
  }
}

/// Returns the part of the shown time that is before MPI_Init or after
/// MPI_Finalize.
static uint64_t timeWithoutMpi(const Records &File) {
  const ProcessInfo &Process = File.Process;
  if (!Process.Mpi)
    return 0;
  TimeSpan Shown = File.Span.value_or(TimeSpan());
  uint64_t FromNs = std::max(Shown.FromNs, Process.SinceNs),
           ToNs = std::min(Shown.ToNs, Process.Header.WallNs);
  uint64_t Ns =
      lessOrZero(std::min(Process.Mpi->InitializedAtNs, ToNs), FromNs);
  if (uint64_t EndNs = Process.Mpi->FinalizedAtNs)
    addTo(Ns, lessOrZero(ToNs, std::max(EndNs, FromNs)));
  return Ns;
}

/// Returns nothing if no shown thread has time and calls MPI.
static std::optional<RankTimes>
measureRank(const Records &File, const ThreadsPaths &Times,
            const std::vector<bool> &IsThreadShown) {
  // The thread that lives longest also ran before and after MPI.
  const ThreadsPaths::OfThread *Longest = nullptr;
  for (auto [Position, Thread] : enumerate(Times.Threads))
    if (Thread.CallsMpi && IsThreadShown[Position] &&
        (!Longest || Thread.WallNs > Longest->WallNs))
      Longest = &Thread;
  RankTimes Rank;
  double RunNs = 0, MpiNs = 0, WaitNs = 0;
  for (auto [Record, Thread, IsShown] :
       zip_equal(File.Threads, drop_begin(Times.Threads),
                 drop_begin(IsThreadShown))) {
    if (!IsShown)
      continue;
    uint64_t OutsideNs = &Thread == Longest ? timeWithoutMpi(File) : 0;
    if (Record.TeamPlace) {
      addTo(Rank.TeamSize, 1);
      addTo(Rank.TeamsUsefulNs, lessOrZero(Thread.UsefulNs, OutsideNs));
    }
    if (!Thread.CallsMpi)
      continue;
    uint64_t BordersNs = SaturatingAdd(Thread.StartNs, Thread.EndNs);
    uint64_t Ns =
        lessOrZero(Thread.WallNs, SaturatingAdd(BordersNs, OutsideNs));
    Rank.RunNs = std::max(Rank.RunNs, Ns);
    RunNs += Ns;
    MpiNs += lessOrZero(Thread.MpiNs, BordersNs);
    WaitNs += Thread.MpiWaitNs;
  }
  if (!Longest || !Longest->WallNs)
    return std::nullopt;
  double OfEach = RunNs ? Rank.RunNs / RunNs : 1;
  Rank.UsefulNs = lessOrZero(Rank.RunNs, toWhole(MpiNs * OfEach));
  Rank.WaitNs = toWhole(WaitNs * OfEach);
  double WholeNs = double(Rank.RunNs) + Longest->EndNs;
  Rank.Group = toWhole(RankGroup::Count *
                       std::min(Rank.WaitNs / std::max(WholeNs, 1.0), 1.0));
  return Rank;
}

void Balance::addPaths(const Records &File, const ThreadsPaths &Times,
                       ArrayRef<uint32_t> Sites, RankGroup &Group) {
  std::vector<uint32_t> Ids = {0};
  for (const format::Path &Record : File.Paths) {
    uint32_t Parent = Ids[Record.Parent], Site = Sites[Record.Site - 1];
    auto [Known, IsNew] = PathIds.try_emplace({Parent, Site}, Paths.size());
    if (IsNew)
      Paths.push_back({Parent, Site});
    Ids.push_back(Known->second);
    Paths[Known->second].StartsMpiThread |=
        !Parent && Times.Threads[Record.Thread].CallsMpi;
  }
  std::vector<uint64_t> LongestNs(Paths.size());
  for (auto [Id, Ns] : drop_begin(zip_equal(Ids, Times.BusyNs)))
    LongestNs[Id] = std::max(LongestNs[Id], Ns);
  Group.BusyNs.resize(Paths.size());
  for (auto [Sum, Ns] : zip_equal(Group.BusyNs, LongestNs))
    addTo(Sum, Ns);
  ++Group.Ranks;
}

void Balance::add(const Records &File, const ThreadsPaths &Times,
                  ArrayRef<uint32_t> Sites,
                  const std::vector<bool> &IsThreadShown, size_t Rank) {
  if (!File.Process.HasThreads)
    return;
  addRegions(File, Times, Sites, IsThreadShown);
  // Beneath roots, the calls of MPI outside them are not known.
  if (!File.Roots.empty() || (!Ranks.empty() && Ranks.back().Rank == Rank))
    return;
  if (std::optional<RankTimes> Measured =
          measureRank(File, Times, IsThreadShown)) {
    Measured->Rank = Rank;
    Ranks.push_back(*Measured);
    addPaths(File, Times, Sites, Groups[Measured->Group]);
  }
}

} // namespace cygnet
