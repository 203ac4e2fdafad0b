//===- ProcessTree.cpp - The call tree of one file ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/ProcessTree.h"
#include "profile/RootScaling.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

namespace {
/// All vectors here go by a Path record's position, and their first element
/// stands for the top of a thread.
class ProcessTreeBuilder {
public:
  ProcessTreeBuilder(const Records &File, const TimePlacement &Placement,
                     ArrayRef<SiteId> Sites)
      : File(File), Placement(Placement), Sites(Sites),
        Self(File.Paths.size() + 1) {}

  void placeSamples();
  void placeUnsampledTime();
  void measureDurations();
  UnscaledTrees addUpThreads(const std::vector<bool> &IsThreadShown) const;

private:
  const format::Path &record(size_t Position) const {
    return File.Paths[Position - 1];
  }
  const format::Site &siteRecord(size_t Position) const {
    return File.Sites[record(Position).Site - 1];
  }
  SiteId siteId(size_t Position) const {
    return Sites[record(Position).Site - 1];
  }
  std::map<SiteId, EntryCounts> countEntries() const;

  const Records &File;
  const TimePlacement &Placement;
  ArrayRef<SiteId> Sites;
  std::vector<Metrics> Self;
  DenseMap<size_t, LockUse> LockTimes;
};
} // namespace

void ProcessTreeBuilder::placeSamples() {
  for (size_t Position = 1; Position < Self.size(); ++Position)
    Self[Position][Metric::Calls] = record(Position).Calls;
  for (auto [Index, Time] : enumerate(File.PathTimes)) {
    Self[Index + 1][Metric::WallNs] = Time.Ns;
    Self[Index + 1][Metric::WallSamples] = Time.Samples;
  }
  for (auto [Lock, Ns] : zip(File.Locks, File.HeldTimes))
    addTo(LockTimes[Lock.Path].HeldNs, Ns);
  for (const format::Bytes &Bytes : File.Bytes)
    addTo(Self[Bytes.Path][Metric::Bytes], Bytes.Count);

  for (auto [Index, Samples] : enumerate(File.Samples)) {
    Metrics Time = Placement.timeOfRecord(Index);
    uint64_t Ns = Time[Metric::WallNs];
    if (Samples.hasRole(format::SampleRole::Own))
      Self[Samples.Path] += Time;
    else if (Samples.hasRole(format::SampleRole::WhileHeld))
      addTo(LockTimes[Samples.Path].HeldNs, Ns);
    else if (Samples.Path && format::isLock(kindOf(siteRecord(Samples.Path))))
      addTo(LockTimes[Samples.Path].BlamedNs, Ns);
    else
      addTo(Self[Samples.Path][Metric::IdleBlameNs], Ns);
  }
}

/// Time that no sample places stays with the thread's outermost function: of
/// those that it called itself, the one with the most paths beneath it. A
/// forked child or an OpenMP worker may have only paths that another began.
void ProcessTreeBuilder::placeUnsampledTime() {
  if (File.Threads.empty())
    return;
  std::vector<size_t> PathsBeneath(Self.size());
  std::vector<size_t> Outermost(File.Threads.size() + 1);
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
             Rank(Position) > Rank(Best))
      Best = Position;
  }
  for (size_t Thread = 1; Thread < Outermost.size(); ++Thread)
    Self[Outermost[Thread]] += Placement.unsampledTime(Thread);
}

/// A worker's copy of a path has no calls, which tells it from the thread that
/// made the launch or the entry.
void ProcessTreeBuilder::measureDurations() {
  if (File.Roots.empty() && File.Transfers.empty())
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
  // Threads take turns at a `nowait` directive, so a clock has timed it.
  std::set<uint64_t> ClockedSites;
  for (const format::Transfer &Transfer : File.Transfers)
    if (Transfer.Timed && kindOf(siteRecord(Transfer.Path)) != SiteKind::Kernel)
      ClockedSites.insert(record(Transfer.Path).Site);
  for (size_t Position = 1; !ClockedSites.empty() && Position < Self.size();
       ++Position)
    if (ClockedSites.count(record(Position).Site))
      Self[Position][Metric::DurationNs] = 0;
  for (const format::Transfer &Transfer : File.Transfers)
    if (ClockedSites.count(record(Transfer.Path).Site))
      addTo(Self[Transfer.Path][Metric::DurationNs], Transfer.TimedNs);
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

UnscaledTrees
ProcessTreeBuilder::addUpThreads(const std::vector<bool> &IsThreadShown) const {
  UnscaledTrees Trees;
  Trees.Entries = countEntries();
  Trees.HasUncollectedTime = File.Process.hasCpuTime();
  // A path that is left out has no tree.
  std::vector<std::pair<CallTree *, PathId>> Places(Self.size());
  for (size_t Position = 1; Position < Self.size(); ++Position) {
    const format::Path &Path = record(Position);
    if (!IsThreadShown[Path.Thread])
      continue;
    auto [Tree, Parent] = Places[Path.Parent];
    if (!Path.Parent) {
      uint64_t Flags = siteRecord(Position).Flags;
      if (Flags & format::SiteUncollected)
        Trees.Uncollected[siteId(Position)] += Self[Position];
      else
        Tree = Flags & format::SiteFirstEntry ? &Trees.First : &Trees.Later;
    }
    if (!Tree)
      continue;
    Places[Position] = {Tree, Tree->child(Parent, siteId(Position))};
    (*Tree)[Places[Position].second].Self += Self[Position];
  }

  auto AddAt = [&](size_t Position, auto Table, auto Use) {
    if (auto [Tree, Id] = Places[Position]; Tree)
      (Tree->*Table)[Id] += Use;
  };
  for (const format::Root &Root : File.Roots)
    AddAt(Root.Path, &CallTree::Roots, RootUse{Root.Entries});
  for (const format::Lock &Lock : File.Locks)
    AddAt(Lock.Path, &CallTree::Locks,
          LockUse{Lock.Set, Lock.TestOk, Lock.TestFailed});
  for (auto [Position, Times] : LockTimes)
    AddAt(Position, &CallTree::Locks, Times);
  for (const format::Transfer &Transfer : File.Transfers)
    AddAt(Transfer.Path, &CallTree::Transfers,
          DeviceUse{Transfer.ToDevice, Transfer.FromDevice, Transfer.OnHost,
                    Transfer.Timed, Transfer.TimedNs, Transfer.WaitedNs});
  return Trees;
}

CallTree buildProcessTree(const Records &File, const TimePlacement &Placement,
                          ArrayRef<SiteId> Sites,
                          const std::vector<bool> &IsThreadShown) {
  ProcessTreeBuilder Builder(File, Placement, Sites);
  Builder.placeSamples();
  Builder.placeUnsampledTime();
  Builder.measureDurations();
  CallTree Tree = scaleByRoots(Builder.addUpThreads(IsThreadShown));
  Tree.addUp();
  return Tree;
}

} // namespace cygnet
