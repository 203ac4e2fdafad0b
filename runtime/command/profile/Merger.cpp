//===- Merger.cpp - Adds files to a profile, one at a time ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Merger.h"
#include "profile/HiddenSites.h"
#include "profile/Labels.h"
#include "profile/ProcessTree.h"
#include "profile/RecursionLimit.h"
#include "selection/Quote.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

Merger::Merger(const MergeOptions &Options) : Options(Options) {
  Merged.RankFilter = Options.Rank;
  Merged.ThreadFilter = printable(Options.Thread);
  // A name that is no valid glob can still match as it is.
  consumeError(ThreadGlob.add(Options.Thread, Syntax::Glob, 0));
}

SiteId Merger::intern(format::Site Record) {
  if (Record.SiteKind == static_cast<uint64_t>(SiteKind::BarrierWait) &&
      !Options.ShowsLibraryNodes && Record.File.Size)
    Record = {Record.SiteKind};
  // All overloads and bindings of a library's function share its plain name.
  format::Text Symbol = Record.Symbol;
  if (format::isLibraryCall(kindOf(Record))) {
    Record.Name = Record.Name.Size ? Record.Name : Symbol;
    Record.Symbol = {};
  }
  SmallString<256> Key;
  auto AddNumber = [&](uint64_t Number) {
    Key += StringRef(reinterpret_cast<const char *>(&Number), sizeof(Number));
  };
  AddNumber(Record.SiteKind);
  AddNumber(Record.Line);
  for (format::Text Part :
       {Record.Symbol, Record.Name, Record.File, Record.Detail}) {
    AddNumber(Part.Size);
    Key += text(Part);
  }
  auto [Known, IsNew] = SiteIds.try_emplace(Key, Merged.Sites.size());
  if (IsNew) {
    Site &Added = Merged.Sites.emplace_back();
    Added.Kind = kindOf(Record);
    Added.Line = Record.Line;
    Added.Symbol = text(Symbol);
    Added.Name = text(Record.Name);
    Added.File = text(Record.File);
    Added.Detail = text(Record.Detail);
  }
  return Known->second;
}

bool Merger::isShown(const format::Thread &Thread) const {
  StringRef Filter = Options.Thread;
  std::string Name = printable(text(Thread.Name));
  bool Matches = Filter.empty() || Name == Filter ||
                 (Thread.Tid && utostr(Thread.Tid) == Filter);
  // The kernel keeps only the start of a long name.
  constexpr size_t KernelNameBytes = 15;
  Matches |= Name.size() == KernelNameBytes && Filter.starts_with(Name);
  if (!Matches)
    ThreadGlob.match(Name, [&](unsigned, bool) { Matches = true; });
  return Matches;
}

void Merger::addThreads(const Records &File, const TimePlacement &Placement,
                        const std::vector<bool> &IsThreadShown) {
  for (auto [Index, Record] : enumerate(File.Threads)) {
    ThreadInfo Thread{printable(text(Record.Name)),
                      Record.Tid,
                      Record.Count,
                      Merged.Processes.size() - 1,
                      Record.Tid == File.Process.Header.Pid,
                      timesOf(Record)};
    if (!IsThreadShown[Index + 1]) {
      HiddenThreadNames.insert(Thread.Name);
      StringRef Stem = StringRef(Thread.Name).split('*').first;
      if (Stem != Thread.Name && StringRef(Options.Thread).starts_with(Stem))
        Merged.HiddenGroups.insert(Thread.Name);
    } else if (Thread.Count) {
      Merged.Cpu += Placement.account(Index + 1);
      Merged.Threads.push_back(std::move(Thread));
    }
  }
}

void Merger::addAddresses(const Records &File, const TimePlacement &Placement,
                          ArrayRef<SiteId> Sites,
                          const std::vector<bool> &IsThreadShown) {
  std::vector<TimeByAddress *> Modules = {&Merged.Addresses[{}]};
  for (const format::Module &Record : File.Modules)
    Modules.push_back(
        &Merged.Addresses[{text(Record.File).str(), text(Record.BuildId).str(),
                           Record.FileSize, Record.ModifiedUnixSeconds}]);
  for (const format::Address &Record : File.Addresses) {
    if (!IsThreadShown[Record.Thread])
      continue;
    Metrics &Time =
        (*Modules[Record.Module])[{Record.Offset, Sites[Record.Site - 1]}];
    Time += Placement.timeOf(Record.Thread, format::SampleKind::Event,
                             Record.EventSamples, Record.EventWeight);
    Time += Placement.timeOf(Record.Thread, format::SampleKind::Tick,
                             Record.TickSamples, Record.TickSamples);
  }
}

static bool isSameRank(const format::Process &Left,
                       const format::Process &Right) {
  return Left.RankPlusOne && Left.RankPlusOne == Right.RankPlusOne &&
         Left.RunId == Right.RunId;
}

/// The wall-clock time of the threads that called MPI.
static uint64_t mpiThreadsNs(const Records &File) {
  std::set<uint64_t> Callers;
  for (const format::Path &Path : File.Paths)
    if (Path.Thread && format::isMpi(kindOf(File.Sites[Path.Site - 1])))
      Callers.insert(Path.Thread);
  uint64_t Ns = 0;
  for (uint64_t Thread : Callers)
    addTo(Ns, timesOf(File.Threads[Thread - 1])[Metric::WallNs]);
  return Ns;
}

void Merger::addToRank(const Records &File, const CallTree &Tree) {
  OpenRank.resize(Merged.Sites.size());
  OpenRanksWorkNs.resize(Merged.Sites.size());
  Tree.forEachShare(
      Merged.Sites.size(), [&](const Path &Node, const Figures &Share) {
        OpenRank[Node.Site] += Share;
        const Site &Named = Merged.Sites[Node.Site];
        if (Named.isMpi() || (Named.isWait() && !Named.isLibraryCall()))
          return;
        bool IsCallers = Named.isLibraryCall() && Node.Parent != Top;
        addTo(OpenRanksWorkNs[IsCallers ? Tree[Node.Parent].Site : Node.Site],
              Node.Self[Metric::WallNs]);
      });
  addTo(OpenRanksMpiThreadsNs, mpiThreadsNs(File));
}

void Merger::add(Records File) {
  if (Options.ShowsLibraryNodes)
    hideCallsOfProbedFunctions(File);
  else
    hideSites(File, [](const format::Site &Site) {
      return format::isLibraryCall(kindOf(Site)) ||
             format::isThreadsLock(kindOf(Site)) ||
             kindOf(Site) == SiteKind::Kernel;
    });
  if (!Merged.Processes.empty() &&
      !isSameRank(Merged.Processes.back().Header, File.Process.Header))
    closeRank();
  Merged.Processes.push_back(File.Process);

  std::vector<SiteId> Sites;
  Sites.reserve(File.Sites.size());
  for (const format::Site &Record : File.Sites)
    Sites.push_back(intern(Record));
  // A device's copy of a function may have other flags than the host's.
  for (const format::Path &Path : File.Paths)
    Merged.Sites[Sites[Path.Site - 1]].Flags |= File.Sites[Path.Site - 1].Flags;
  // Position 0 stands for the paths of format 1, which belong to no thread.
  std::vector<bool> IsThreadShown = {true};
  for (const format::Thread &Record : File.Threads)
    IsThreadShown.push_back(isShown(Record));
  TimePlacement Placement(File, IsThreadShown);
  addThreads(File, Placement, IsThreadShown);
  CallTree Tree = buildProcessTree(File, Placement, Sites, IsThreadShown);
  Merged.Tree.merge(Tree);
  addToRank(File, Tree);

  if (Options.KeepsAddresses)
    addAddresses(File, Placement, Sites, IsThreadShown);

  // A device's calls belong to no thread.
  if (Options.Thread.empty())
    for (const format::DeviceCount &Record : File.DeviceCounts)
      addTo(Merged.DeviceCalls[{printable(text(Record.Device)),
                                Sites[Record.Site - 1]}],
            Record.Calls);
  for (const format::Caveat &Record : File.Caveats)
    Merged.CaveatCodes.insert(Record.Code);
  for (format::Text Note : File.Notes)
    if (SeenNotes.insert(text(Note)).second)
      Merged.Notes.push_back(printable(text(Note)));
}

void Merger::closeRank() {
  auto Least = [](uint64_t Left, uint64_t Right) {
    return std::min(Left, Right);
  };
  auto Most = [](uint64_t Left, uint64_t Right) {
    return std::max(Left, Right);
  };
  RankInfo Closed{std::exchange(OpenRanksProcess, Merged.Processes.size())};
  uint64_t SlowestNs = 0;
  for (auto [Id, Summed, InRank, WorkNs] :
       enumerate(Merged.Sites, OpenRank, OpenRanksWorkNs)) {
    Summed += InRank;
    addTo(Summed.WorkNs, WorkNs);
    Closed.Sum += InRank.Self;
    uint64_t SelfNs = InRank.Self[Metric::WallNs];
    if (Summed.isWait())
      Closed.Waits += InRank.Self;
    if (Summed.isMpi())
      Closed.Mpi += InRank.Self;
    if (Summed.Kind == SiteKind::MpiWait)
      addTo(Closed.MpiWaitNs, SelfNs);
    if (WorkNs > SlowestNs)
      std::tie(Closed.Slowest, SlowestNs) = std::pair(Id, WorkNs);
    if (SelfNs > Summed.MostPerRank.Self[Metric::WallNs])
      Summed.SlowestInSelf = Merged.Ranks.size();
    if (InRank.Total[Metric::WallNs] > Summed.MostPerRank.Total[Metric::WallNs])
      Summed.SlowestInTotal = Merged.Ranks.size();
    // A site that the first rank lacks has 0 as its least from the start.
    if (Merged.Ranks.empty())
      Summed.LeastPerRank = InRank;
    for (auto Part : {&Figures::Self, &Figures::Total}) {
      (Summed.LeastPerRank.*Part).combine(InRank.*Part, Least);
      (Summed.MostPerRank.*Part).combine(InRank.*Part, Most);
    }
  }
  // Beneath roots, or for some threads alone, there is less time to share out.
  Closed.MpiThreadsNs = std::min(std::exchange(OpenRanksMpiThreadsNs, 0),
                                 Closed.Sum[Metric::WallNs]);
  if (Closed.usesMpi() &&
      (!Merged.LeastWaiting ||
       Closed.MpiWaitNs < Merged.Ranks[Merged.LeastWaiting->Rank].MpiWaitNs))
    Merged.LeastWaiting = {Merged.Ranks.size(), OpenRanksWorkNs};
  OpenRank.clear();
  OpenRanksWorkNs.clear();
  Merged.Ranks.push_back(Closed);
}

Expected<Profile> Merger::finish() && {
  if (!Options.Thread.empty()) {
    if (Error Failure = Merged.requireCpuTime("--thread"))
      return Failure;
    if (Merged.Threads.empty())
      return createStringError(
          "no thread matches " + quote(Options.Thread) + "; the profile has " +
          (HiddenThreadNames.empty()
               ? "none"
               : firstFew(std::vector(HiddenThreadNames.begin(),
                                      HiddenThreadNames.end()))));
  }
  closeRank();
  Merged.Tree.addUp();
  // The paths of format 1 stay as they were stored.
  if (Merged.hasCpuTime())
    Merged.HasLimitedRecursion =
        limitRecursiveRounds(Merged.Tree, Merged.Sites.size());
  for (PathId Id = 1; Id < Merged.Tree.size(); ++Id)
    Merged.Sites[Merged.Tree[Id].Site].IsInTree = true;
  for (const auto &Count : Merged.DeviceCalls)
    if (Site &Counted = Merged.Sites[Count.first.second]; !Counted.IsInTree)
      Counted.Flags |= format::SiteBeforeInlining;
  assignLabels(Merged.Sites);
  if (Options.ShowsLibraryNodes)
    addFoldersToLikeLabels(Merged.Sites);
  return std::move(Merged);
}

} // namespace cygnet
