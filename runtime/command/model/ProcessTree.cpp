//===- ProcessTree.cpp - The call tree of one file ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/ProcessTree.h"
#include "model/RootScaling.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace cygnet {

namespace {
/// All vectors here are indexed by a Path record's position, and their first
/// element stands for the top of a thread.
class ProcessTreeBuilder {
public:
  ProcessTreeBuilder(const Records &File, const Estimate &Times,
                     ArrayRef<SiteId> Sites, FrameFinder *Frames)
      : File(File), Times(Times), Sites(Sites), Frames(Frames),
        Self(File.Paths.size() + 1), Places(Self.size()),
        Outside(File.Threads.size() + 1), Outermost(Outside.size()) {
    placeFigures();
    placeUnsampledTime();
    measureDurations();
  }

  CallTree build(const std::vector<bool> &IsThreadShown);

private:
  void placeFigures();
  void placeUnsampledTime();
  void measureDurations();
  void addUpThreads(const std::vector<bool> &IsThreadShown);
  void moveTimeToFrames(const std::vector<bool> &IsThreadShown);

  const format::Path &record(size_t Position) const {
    return File.Paths[Position - 1];
  }
  const format::Site &siteRecord(size_t Position) const {
    return File.Sites[record(Position).Site - 1];
  }
  bool isAllocator(size_t Position) const {
    return siteRecord(Position).Flags & format::SiteOfAllocator;
  }
  SiteId siteId(size_t Position) const {
    return Sites[record(Position).Site - 1];
  }
  std::map<SiteId, EntryCounts> countEntries() const;

  /// A node of one of the Trees. The tree is null for a path that is left out.
  using Place = std::pair<CallTree *, PathId>;
  Place placeOf(uint64_t Thread, uint64_t Path);
  void moveTimeToFrames(const CodeSplit &Split);
  void addBiasOfShortCalls();

  const Records &File;
  const Estimate &Times;
  ArrayRef<SiteId> Sites;
  FrameFinder *Frames;
  UnscaledTrees Trees;
  std::vector<Metrics> Self;
  std::vector<Place> Places;
  /// These two are indexed by a thread's position: its time outside all paths,
  /// and the path that has its unsampled time.
  std::vector<Metrics> Outside;
  std::vector<size_t> Outermost;
};
} // namespace

void ProcessTreeBuilder::placeFigures() {
  for (size_t Position = 1; Position < Self.size(); ++Position)
    Self[Position][Metric::Calls] = record(Position).Calls;
  auto AddFigures = [&](const auto &Table) {
    for (const auto &Figure : Table)
      addTo(Self[Figure.Path][static_cast<Metric>(Figure.Id)], Figure.Value);
  };
  AddFigures(File.OwnFigures);
  AddFigures(File.PassedFigures);
  AddFigures(File.Levels);
  AddFigures(File.Balances);
  Outside[0] = Self[0];

  for (const auto &[Thread, Path, Role, Time] : Times.Paths) {
    if (Role == format::SampleRole::Own)
      (Path ? Self[Path] : Outside[Thread]) += Time;
    else if (Path)
      addTo(Self[Path][metricOfRepeat(Role, kindOf(siteRecord(Path)))],
            Time[Metric::WallNs]);
  }
}

/// Time that no sample places stays with the thread's outermost function: of
/// the functions at the top of the thread that it called itself, the one with
/// the most paths beneath it. A forked child or an OpenMP worker may have only
/// paths that another began.
void ProcessTreeBuilder::placeUnsampledTime() {
  if (File.Threads.empty())
    return;
  std::vector<size_t> PathsBeneath(Self.size());
  auto Rank = [&](size_t Position) {
    return std::pair(Position && record(Position).Calls,
                     PathsBeneath[Position]);
  };
  for (size_t Position = Self.size() - 1; Position; --Position) {
    const format::Path &Path = record(Position);
    ++PathsBeneath[Position];
    size_t &Best = Outermost[Path.Thread];
    if (Path.Parent)
      PathsBeneath[Path.Parent] += PathsBeneath[Position];
    else if (!(siteRecord(Position).Flags & format::SiteRoot) &&
             !format::isLibraryCall(kindOf(siteRecord(Position))) &&
             Rank(Position) > Rank(Best))
      Best = Position;
  }
  for (size_t Thread = 1; Thread < Outermost.size(); ++Thread)
    (Outermost[Thread] ? Self[Outermost[Thread]] : Outside[Thread]) +=
        Times.Threads[Thread - 1].Unsampled;
}

/// Sets Metric::DurationNs of roots and target directives. Only the thread that
/// made the entry or the launch counts; a worker's copy of the path has no
/// calls.
void ProcessTreeBuilder::measureDurations() {
  if (File.Roots.empty() && none_of(File.Sites, [](const format::Site &Site) {
        return format::isTarget(kindOf(Site));
      }))
    return;
  std::set<std::pair<uint64_t, SiteId>> EnteredRoots;
  for (const format::Root &Root : File.Roots)
    if (Root.Entries)
      EnteredRoots.emplace(record(Root.Path).Thread, siteId(Root.Path));
  std::vector<uint64_t> TotalNs(Self.size());
  for (size_t Position = Self.size() - 1; Position; --Position) {
    const format::Path &Path = record(Position);
    const format::Site &Site = siteRecord(Position);
    addTo(TotalNs[Position], Self[Position][Metric::WallNs]);
    addTo(TotalNs[Path.Parent], TotalNs[Position]);
    bool HasDuration =
        (Site.Flags & format::SiteRoot) || format::isTarget(kindOf(Site));
    if (Site.Flags & format::SiteUncollected
            ? EnteredRoots.count({Path.Thread, siteId(Position)})
            : HasDuration && Path.Calls)
      Self[Position][Metric::DurationNs] = TotalNs[Position];
  }
  // Threads take turns at a `nowait` directive, so the runtime timed it with a
  // clock, and that time replaces the sampled one.
  std::set<uint64_t> ClockedSites;
  for (size_t Position = 1; Position < Self.size(); ++Position)
    if (std::as_const(Self[Position])[Metric::TimedLaunches] &&
        kindOf(siteRecord(Position)) != SiteKind::Kernel)
      ClockedSites.insert(record(Position).Site);
  for (size_t Position = 1; Position < Self.size(); ++Position)
    if (ClockedSites.count(record(Position).Site))
      Self[Position][Metric::DurationNs] = Self[Position][Metric::TimedNs];
}

/// A worker's calls are scaled by the entries of the threads that it helped, so
/// this counts all threads, shown or not.
std::map<SiteId, EntryCounts> ProcessTreeBuilder::countEntries() const {
  std::map<SiteId, EntryCounts> Counts;
  for (const format::Root &Root : File.Roots)
    addTo(Counts[siteId(Root.Path)].All, Root.Entries);
  for (size_t Position = 1; !Counts.empty() && Position < Self.size();
       ++Position) {
    auto Found = Counts.find(siteId(Position));
    if (record(Position).Parent || Found == Counts.end())
      continue;
    bool IsFirst = siteRecord(Position).Flags & format::SiteFirstEntry;
    addTo(IsFirst ? Found->second.First : Found->second.Later,
          record(Position).Calls);
  }
  return Counts;
}

void ProcessTreeBuilder::addUpThreads(const std::vector<bool> &IsThreadShown) {
  Trees.Entries = countEntries();
  Trees.HasUncollectedTime = File.Process.HasThreads;
  for (size_t Position = 1; Position < Self.size(); ++Position) {
    const format::Path &Path = record(Position);
    Places[Position] = {};
    if (!IsThreadShown[Path.Thread])
      continue;
    auto [Tree, Parent] = Places[Path.Parent];
    if (!Path.Parent) {
      uint64_t Flags = siteRecord(Position).Flags;
      if (Flags & format::SiteUncollected)
        Trees.Uncollected[siteId(Position)] += Self[Position];
      else if (isAllocator(Position))
        std::tie(Tree, Parent) = placeOf(Path.Thread, 0);
      else
        Tree = Flags & format::SiteFirstEntry ? &Trees.First : &Trees.Later;
    }
    if (!Tree)
      continue;
    Places[Position] = {Tree, Tree->child(Parent, siteId(Position))};
    (*Tree)[Places[Position].second].Self += Self[Position];
  }

  for (const format::Root &Root : File.Roots)
    if (auto [Tree, Id] = Places[Root.Path]; Tree)
      addTo(Tree->Roots[Id].Entries, Root.Entries);
  static constexpr Metric Notable[] = {Metric::WallNs, Metric::Work,
                                       Metric::Allocations, Metric::LiveBytes,
                                       Metric::PeakBytes};
  for (size_t Thread = 0; Thread < Outside.size(); ++Thread)
    if (IsThreadShown[Thread] && any_of(Notable, [&](Metric Id) {
          return std::as_const(Outside[Thread])[Id];
        }))
      if (auto [Tree, Id] = placeOf(Thread, 0); Tree)
        (*Tree)[Id].Self += Outside[Thread];
}

ProcessTreeBuilder::Place ProcessTreeBuilder::placeOf(uint64_t Thread,
                                                      uint64_t Path) {
  if (Path)
    return Places[Path];
  std::optional<SiteId> Frame =
      Frames ? Frames->outsideOf(Thread) : std::nullopt;
  return Frame ? Place(&Trees.Later, Trees.Later.child(Top, *Frame)) : Place();
}

static void moveTime(const Metrics &Time, std::pair<CallTree *, PathId> From,
                     std::pair<CallTree *, PathId> To) {
  if (From.first)
    (*From.first)[From.second].Self.combine(Time, lessOrZero);
  (*To.first)[To.second].Self += Time;
}

void ProcessTreeBuilder::moveTimeToFrames(const CodeSplit &Split) {
  Place From = placeOf(Split.Thread, Split.Path);
  if (!From.first && Split.Path)
    return;
  SmallDenseMap<Place, double> Shares;
  bool HasOtherFunctions = false;
  for (const CodePiece &Piece : Split.Pieces) {
    Place To = placeOf(Split.Thread, Piece.TruePath);
    if (!To.first || !Piece.Time[Metric::CpuNs])
      continue;
    for (SiteId Frame :
         Frames ? Frames->framesOf(Piece) : SmallVector<SiteId>()) {
      To.second = To.first->child(To.second, Frame);
      HasOtherFunctions |= Piece.Owner != format::CodeOwner::Probe;
    }
    moveTime(Piece.Time, From, To);
    Shares[To] += Piece.Share;
  }
  if (HasOtherFunctions)
    Shares.try_emplace(From, 0);
  for (auto [To, Share] : Shares)
    addTo((*To.first)[To.second].Self[Metric::SplitVariance],
          Split.varianceOf(Share, HasOtherFunctions));
}

/// A short function may run wholly on its caller's path, and only instructions
/// then tell their times apart. Where those are in doubt, so is all the time
/// that the function's calls can have taken.
void ProcessTreeBuilder::addBiasOfShortCalls() {
  constexpr double LongestShortCallNs = 20;
  DenseMap<uint64_t, const CodeSplit *> Doubtful;
  for (const CodeSplit &Split : Times.Splits)
    if (Split.Path && Split.Doubt)
      Doubtful[Split.Path] = &Split;
  std::vector<double> CalleesNs(Doubtful.empty() ? 0 : Self.size());
  auto AddBias = [&](size_t Position, const CodeSplit &Split, double Ns) {
    if (auto [Tree, Id] = Places[Position]; Tree)
      addTo((*Tree)[Id].Self[Metric::SplitVariance], Split.varianceOfBias(Ns));
  };
  for (size_t Position = 1; Position < CalleesNs.size(); ++Position)
    if (const CodeSplit *Split = Doubtful.lookup(record(Position).Parent);
        Split && kindOf(siteRecord(Position)) == SiteKind::Function) {
      double Ns = LongestShortCallNs * record(Position).Calls;
      AddBias(Position, *Split, Ns);
      CalleesNs[Split->Path] += Ns;
    }
  for (auto [Path, Split] : Doubtful)
    AddBias(Path, *Split, CalleesNs[Path]);
}

void ProcessTreeBuilder::moveTimeToFrames(
    const std::vector<bool> &IsThreadShown) {
  addBiasOfShortCalls();
  for (const CodeSplit &Split : Times.Splits)
    if (IsThreadShown[Split.Thread])
      moveTimeToFrames(Split);
  for (size_t Thread = 1; Frames && Thread < Outermost.size(); ++Thread) {
    const Metrics &Time = Times.Threads[Thread - 1].Unsampled;
    if (!IsThreadShown[Thread] || !Time[Metric::WallNs])
      continue;
    auto [Tree, Id] = placeOf(Thread, Outermost[Thread]);
    if (std::optional<SiteId> Frame = Tree ? Frames->unsampled() : std::nullopt)
      moveTime(Time, {Tree, Id}, {Tree, Tree->child(Id, *Frame)});
  }
}

CallTree ProcessTreeBuilder::build(const std::vector<bool> &IsThreadShown) {
  addUpThreads(IsThreadShown);
  moveTimeToFrames(IsThreadShown);
  CallTree Tree = scaleByRoots(std::exchange(Trees, {}));
  Tree.addUp();
  return Tree;
}

CallTree buildProcessTree(const Records &File, const Estimate &Times,
                          ArrayRef<SiteId> Sites,
                          const std::vector<bool> &IsThreadShown,
                          FrameFinder *Frames) {
  return ProcessTreeBuilder(File, Times, Sites, Frames).build(IsThreadShown);
}

void buildThreadsTrees(const Records &File, const Estimate &Times,
                       ArrayRef<SiteId> Sites,
                       const std::vector<bool> &IsThreadShown,
                       FrameFinder &Frames,
                       function_ref<void(size_t, CallTree)> Take) {
  ProcessTreeBuilder Builder(File, Times, Sites, &Frames);
  for (size_t Thread = 0; Thread < IsThreadShown.size(); ++Thread)
    if (IsThreadShown[Thread]) {
      std::vector<bool> IsChosen(IsThreadShown.size());
      IsChosen[Thread] = true;
      Take(Thread, Builder.build(IsChosen));
    }
}

} // namespace cygnet
