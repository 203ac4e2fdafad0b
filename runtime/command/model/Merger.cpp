//===- Merger.cpp - Adds files to a profile, one at a time ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/Merger.h"
#include "model/Labels.h"
#include "model/ProcessHistory.h"
#include "model/ProcessTree.h"
#include "model/RecursionLimit.h"
#include "narrow/HiddenSites.h"
#include "narrow/Span.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

Merger::Merger(const MergeOptions &Options) : Options(Options) {
  Merged.RankFilter = Options.Rank;
  Merged.Span = Options.Span;
  Merged.ThreadFilter = printable(Options.Thread);
  if (Options.Level == DetailLevel::Frames || Options.HasLineNodes)
    Merged.Symbols = std::make_shared<Symbolizer>(Options.DebugFolders);
  // A name that is no valid glob can still match as it is.
  consumeError(ThreadGlob.add(Options.Thread, Syntax::Glob, 0));
}

static format::Text nameOf(const format::Site &Record) {
  return hasTrait(kindOf(Record), KnownByName) && !Record.Name.Size
             ? Record.Symbol
             : Record.Name;
}

std::string siteKey(format::Site Record) {
  Record.Name = nameOf(Record);
  if (hasTrait(kindOf(Record), KnownByName))
    Record.Symbol = {};
  std::string Key;
  auto AddNumber = [&](uint64_t Number) {
    Key.append(reinterpret_cast<const char *>(&Number), sizeof(Number));
  };
  AddNumber(Record.SiteKind);
  AddNumber(Record.Line);
  for (format::Text Part :
       {Record.Symbol, Record.Name, Record.File, Record.Detail}) {
    AddNumber(Part.Size);
    Key += text(Part);
  }
  return Key;
}

std::string siteKey(const Site &Merged) {
  return siteKey(format::Site{
      static_cast<uint64_t>(Merged.Kind), 0, Merged.Line, textOf(Merged.Symbol),
      textOf(Merged.Name), textOf(Merged.File), textOf(Merged.Detail)});
}

SiteId Merger::intern(format::Site Record) {
  if (Record.SiteKind == static_cast<uint64_t>(SiteKind::BarrierWait) &&
      Options.Level == DetailLevel::Plain && Record.File.Size)
    Record = {Record.SiteKind};
  auto [Known, IsNew] =
      SiteIds.try_emplace(siteKey(Record), Merged.Sites.size());
  if (IsNew) {
    Site &Added = Merged.Sites.emplace_back();
    Added.Kind = kindOf(Record);
    Added.IsUncounted = Added.is(Uncounted);
    Added.Line = Record.Line;
    Added.Symbol = text(Record.Symbol);
    Added.Name = text(nameOf(Record));
    Added.File = text(Record.File);
    Added.Detail = text(Record.Detail);
  }
  return Known->second;
}

bool Merger::isShown(const format::Thread &Thread) const {
  StringRef Filter = Options.Thread;
  // A report puts " (main)" after a main thread's name, so the filter may have
  // it.
  if (Thread.Tid == Merged.Processes.back().Header.Pid)
    Filter.consume_back(" (main)");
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

std::vector<std::optional<uint32_t>>
Merger::addThreads(const Records &File, const Estimate &Times,
                   const ThreadsPaths &Apart,
                   const std::vector<bool> &IsThreadShown) {
  std::vector<std::optional<uint32_t>> Indices(File.Threads.size());
  std::vector<uint64_t> Work(File.Threads.size() + 1);
  for (const auto &[Path, Id, Value] : File.PassedFigures)
    if (Path && static_cast<Metric>(Id) == Metric::Work)
      addTo(Work[File.Paths[Path - 1].Thread], Value);
  for (auto [Index, Record] : enumerate(File.Threads)) {
    ThreadInfo Thread{printable(text(Record.Name)),
                      Record.Tid,
                      Record.Count,
                      Merged.Processes.size() - 1,
                      Record.Tid == File.Process.Header.Pid,
                      Times.Threads[Index].Whole,
                      Apart.Threads[Index + 1].WaitNs,
                      std::nullopt};
    if (Record.TeamPlace)
      Thread.OpenMPNumber = Record.TeamPlace - 1;
    Thread.Times[Metric::Work] = Work[Index + 1];
    if (!IsThreadShown[Index + 1]) {
      HiddenThreadNames.insert(Thread.Name);
      StringRef Stem = StringRef(Thread.Name).split('*').first;
      if (Stem != Thread.Name && StringRef(Options.Thread).starts_with(Stem))
        Merged.HiddenGroups.insert(Thread.Name);
    } else if (Thread.Count) {
      Indices[Index] = Merged.Threads.size();
      Merged.Threads.push_back(std::move(Thread));
    }
  }
  return Indices;
}

void Merger::addAddresses(const Records &File, const Estimate &Times,
                          ArrayRef<SiteId> Sites, FrameFinder &Frames) {
  for (const CodeSplit &Split : Times.Splits)
    for (const CodePiece &Piece : Split.Pieces) {
      std::optional<SiteId> Site =
          Piece.TruePath ? Sites[File.Paths[Piece.TruePath - 1].Site - 1]
                         : Frames.outsideOf(Split.Thread);
      if (std::optional<SiteId> Probes = Frames.probesOf(Piece))
        Site = Probes;
      if (!Site || !Piece.Time[Metric::CpuNs])
        continue;
      Metrics &Time =
          Merged.Addresses[Frames.module(Piece.Module)][{Piece.Offset, *Site}];
      Time += Piece.Time;
      addTo(Time[Metric::SplitVariance],
            Split.varianceOf(Piece.Share, /*MayBeBiased=*/true));
    }
}

/// Threads use CPU time before the runtime notices them, and while they end.
void Merger::addUnknownThreadsTime(const Estimate &Times, FrameFinder &Frames,
                                   CallTree &Tree) const {
  // The process's clock and those of its threads are not read at one instant.
  constexpr uint64_t NoiseNs = 1'000'000;
  uint64_t Ns = Times.CpuNs;
  for (const Estimate::ThreadsTime &Thread : Times.Threads)
    Ns = lessOrZero(Ns, Thread.Whole[Metric::CpuNs]);
  if (Ns < std::max(NoiseNs, Times.CpuNs / 1000) || !Options.Thread.empty() ||
      Options.Level == DetailLevel::Plain ||
      !Merged.Processes.back().Header.SamplePeriodNs)
    return;
  // The time may be that of any code outside the paths.
  std::vector<bool> IsOutside(Tree.size());
  for (PathId Id = Top + 1; Id < Tree.size(); ++Id) {
    IsOutside[Id] = IsOutside[Tree[Id].Parent] ||
                    Merged.Sites[Tree[Id].Site].Kind == SiteKind::Outside;
    if (IsOutside[Id] && Tree[Id].Self[Metric::CpuNs])
      addTo(Tree[Id].Self[Metric::SplitVariance], varianceOfBound(Ns));
  }
  PathId Id = Top;
  for (std::optional<SiteId> Frame : {Frames.outsideOf(0), Frames.unsampled()})
    Id = Frame ? Tree.child(Id, *Frame) : Id;
  for (Metric Clock : {Metric::CpuNs, Metric::WallNs})
    addTo(Tree[Id].Self[Clock], Ns);
  Tree.addUp();
}

void Merger::addThreadsTrees(const Records &File, const Estimate &Times,
                             ArrayRef<SiteId> Sites,
                             const std::vector<bool> &IsThreadShown,
                             FrameFinder &Frames) {
  // Later threads share a tree with those of like names, so that memory does
  // not grow with the number of files.
  constexpr size_t MostSeparateThreads = 256;
  buildThreadsTrees(File, Times, Sites, IsThreadShown, Frames,
                    [&](size_t Position, CallTree Tree) {
                      ThreadLabel Label;
                      if (Position) {
                        const format::Thread &Thread =
                            File.Threads[Position - 1];
                        Label = {printable(text(Thread.Name)), Thread.Tid};
                      } else {
                        addUnknownThreadsTime(Times, Frames, Tree);
                      }
                      if (Merged.ByThread.size() > MostSeparateThreads)
                        Label = {threadNamePattern(Label.first), 0};
                      Merged.ByThread[Label].merge(Tree);
                    });
}

static bool isSameRank(const format::Process &Left,
                       const format::Process &Right) {
  return Left.RankPlusOne && Left.RankPlusOne == Right.RankPlusOne &&
         Left.RunId == Right.RunId;
}

void Merger::addBusyTime(const CallTree &Tree) {
  OpenRanksBusyNs.resize(Merged.Sites.size());
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    const Site &Named = Merged.Sites[Tree[Id].Site];
    if (!Named.isMpi() && (!Named.isWait() || Named.is(WorksForCaller)))
      addTo(OpenRanksBusyNs[Merged.answerableFor(Tree, Id)],
            Tree[Id].Self[Metric::WallNs]);
  }
}

void Merger::addToRank(const Records &File, const Estimate &Times,
                       const ThreadsPaths &Apart, ArrayRef<SiteId> Sites,
                       const std::vector<bool> &IsThreadShown,
                       const CallTree &Tree) {
  OpenRank.resize(Merged.Sites.size());
  Tree.forEachShare(Merged.Sites.size(),
                    [&](const Path &Node, const Figures &Share) {
                      OpenRank[Node.Site] += Share;
                    });
  Merged.Load.add(File, Apart, Sites, IsThreadShown, Merged.Ranks.size());
  // A thread that does not call MPI may only sleep, so it is not the slowest.
  std::vector<bool> Matters(IsThreadShown.size());
  bool HasOthers = false;
  for (auto [Position, Thread] : drop_begin(enumerate(Apart.Threads))) {
    if (Thread.CallsMpi)
      addTo(OpenRanksMpiThreadsNs, Thread.WallNs);
    HasOthers |= IsThreadShown[Position] && !Thread.CallsMpi;
    Matters[Position] = IsThreadShown[Position] && Thread.CallsMpi;
  }
  if (HasOthers && is_contained(Matters, true))
    addBusyTime(
        buildProcessTree(File, Times, Sites, Matters, /*Frames=*/nullptr));
  else
    addBusyTime(Tree);
}

void Merger::addMessages(const Records &File) {
  uint64_t From = lessOrZero(File.Process.Header.RankPlusOne, 1);
  for (const auto &[To, Count, Bytes] : File.Messages)
    if (Count)
      Merged.Messages.push_back({{Count, Bytes}, From, To});
  for (const auto &[Bits, Count, Bytes] : File.MessageSizes)
    if (Count && Bits <= 64)
      Merged.MessageSizes[Bits] += {Count, Bytes};
}

/// Several files may be of one rank.
static void addUpPairs(std::vector<RankPair> &Pairs) {
  auto Key = [](const RankPair &Pair) { return std::pair(Pair.From, Pair.To); };
  sort(Pairs, [&](const RankPair &Left, const RankPair &Right) {
    return Key(Left) < Key(Right);
  });
  size_t Kept = 0;
  for (const RankPair &Pair : Pairs)
    if (Kept && Key(Pairs[Kept - 1]) == Key(Pair))
      Pairs[Kept - 1] += Pair;
    else
      Pairs[Kept++] = Pair;
  Pairs.resize(Kept);
}

void Merger::hideAndNarrow(Records &File) const {
  if (Options.Level >= DetailLevel::AllTime)
    hideCallsOfProbedFunctions(File);
  else
    hideSites(File, [](const format::Site &Site) {
      return hasTrait(kindOf(Site), Detail);
    });
  if (Options.HidesLibraryCalls)
    hideSites(File, [](const format::Site &Site) {
      return format::isLibraryCall(kindOf(Site)) &&
             !format::isMpi(kindOf(Site));
    });
  if (!Options.Hidden.empty())
    hideSites(
        File,
        [&](const format::Site &Site) {
          return Options.Hidden.count(siteKey(Site)) != 0;
        },
        /*KeepsOutermost=*/true);
  if (!Options.KeepsRecursiveCalls &&
      (File.Process.HasThreads || !Options.Hidden.empty()))
    mergeRecursiveCalls(File);
  if (Options.Span)
    narrowToSpan(File, {lessOrZero(Options.Span->FromNs, startNs(File)),
                        lessOrZero(Options.Span->ToNs, startNs(File))});
}

void Merger::add(Records File) {
  auto InternFrame = [&](format::Site Frame) -> std::optional<SiteId> {
    // A frame at the top has no caller to take its time, or its part of the
    // heap.
    if (kindOf(Frame) == SiteKind::Outside
            ? Options.Level == DetailLevel::Plain && !File.Process.Heap
            : !Options.Hidden.empty() && Options.Hidden.count(siteKey(Frame)))
      return std::nullopt;
    return intern(Frame);
  };
  FrameFinder Frames(
      File, Merged.Symbols.get(),
      {Options.Level == DetailLevel::Frames, Options.HasLineNodes},
      InternFrame);
  hideAndNarrow(File);
  if (!Merged.Processes.empty() &&
      !isSameRank(Merged.Processes.back().Header, File.Process.Header))
    closeRank();
  Merged.Processes.push_back(File.Process);

  std::vector<SiteId> Sites;
  Sites.reserve(File.Sites.size());
  for (const format::Site &Record : File.Sites)
    Sites.push_back(intern(Record));
  // A device's copy of a function has other flags than the host's. The host's
  // flags win, if the function is on a path.
  for (auto [Id, Record] : zip_equal(Sites, File.Sites))
    if (!Merged.Sites[Id].IsInTree)
      Merged.Sites[Id].Flags |= Record.Flags;
  for (const format::Path &Path : File.Paths) {
    Site &Called = Merged.Sites[Sites[Path.Site - 1]];
    Called.Flags = (std::exchange(Called.IsInTree, true) ? Called.Flags : 0) |
                   File.Sites[Path.Site - 1].Flags;
  }
  // Position 0 stands for the figures that are of no known thread.
  std::vector<bool> IsThreadShown = {Options.Thread.empty()};
  for (const format::Thread &Record : File.Threads)
    IsThreadShown.push_back(isShown(Record));
  Estimate Times = estimateTimes(File, IsThreadShown, Options);
  Merged.Processes.back().Header.CpuNs = Times.CpuNs;
  Merged.HasThreads &= File.Process.HasThreads;
  ThreadsPaths Apart(File, Times);
  auto Threads = addThreads(File, Times, Apart, IsThreadShown);
  ProcessHistory Past(File, Sites, Threads, startNs(File), Merged.Past);
  Past.addEntries();
  if (Options.KeepsTimeline)
    Past.addTimeline(Times);
  CallTree Tree = buildProcessTree(File, Times, Sites, IsThreadShown, &Frames);
  addUnknownThreadsTime(Times, Frames, Tree);
  // Scaling shares out the time of all of a process's threads together.
  if (Options.KeepsThreadsApart && Tree.isScaled())
    Merged.ByThread[{}].merge(Tree);
  else if (Options.KeepsThreadsApart)
    addThreadsTrees(File, Times, Sites, IsThreadShown, Frames);
  for (auto [Sum, Ns] : zip_equal(Merged.Cpu, Times.Account))
    addTo(Sum, Ns);
  Merged.Tree.merge(Tree);
  if (Options.KeepsAddresses)
    addAddresses(File, Times, Sites, Frames);
  addToRank(File, Times, Apart, Sites, IsThreadShown, Tree);
  addMessages(File);

  // A device's calls belong to no thread.
  if (Options.Thread.empty())
    for (const format::DeviceCount &Record : File.DeviceCounts)
      addTo(Merged.DeviceCalls[{printable(text(Record.Device)),
                                Sites[Record.Site - 1]}],
            Record.Calls);
  for (const format::Caveat &Record : File.Caveats)
    Merged.CaveatCodes.insert(Record.Code);
  for (const format::Build &Record : File.Builds)
    Merged.Builds.insert(printable(text(Record.Words)));
  Merged.Counted |= File.Counted;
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
  for (auto [Id, Summed, InRank, BusyNs] :
       enumerate(Merged.Sites, OpenRank, OpenRanksBusyNs)) {
    Summed += InRank;
    Closed.Sum += InRank.Self;
    uint64_t SelfNs = InRank.Self[Metric::WallNs];
    if (Summed.isWait())
      Closed.Waits += InRank.Self;
    if (Summed.isMpi())
      Closed.Mpi += InRank.Self;
    if (Summed.Kind == SiteKind::MpiWait)
      addTo(Closed.MpiWaitNs, SelfNs);
    if (BusyNs > SlowestNs)
      std::tie(Closed.Slowest, SlowestNs) = std::pair(Id, BusyNs);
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
  OpenRank.clear();
  OpenRanksBusyNs.clear();
  Merged.Ranks.push_back(Closed);
}

Expected<Profile> Merger::finish() && {
  if (!Options.Thread.empty()) {
    if (Error Failure = Merged.requireThreads("--thread"))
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
  addUpPairs(Merged.Messages);
  Merged.Tree.addUp();
  // A file without threads (format 1) keeps its paths as stored, so that its
  // exports are stable.
  if (Merged.HasThreads && !Options.KeepsRecursiveCalls) {
    Merged.HasLimitedRecursion =
        limitRecursiveRounds(Merged.Tree, Merged.Sites);
    for (CallTree &OfThread : make_second_range(Merged.ByThread)) {
      OfThread.addUp();
      limitRecursiveRounds(OfThread, Merged.Sites);
    }
  }
  // The paths of threads that are not shown do not count here.
  for (Site &Listed : Merged.Sites)
    Listed.IsInTree = false;
  for (PathId Id = 1; Id < Merged.Tree.size(); ++Id) {
    Site &Innermost = Merged.Sites[Merged.Tree[Id].Site];
    Innermost.IsInTree = true;
    Merged.Tree[Id].IsUncounted = Innermost.IsUncounted;
  }
  for (auto [Id, Shown] : enumerate(Merged.Sites))
    if (!Options.Hidden.empty() && Shown.IsInTree &&
        Options.Hidden.count(siteKey(Shown)))
      Merged.NotHidden.push_back(Id);
  assignLabels(Merged.Sites);
  if (Options.Level >= DetailLevel::AllTime)
    addFoldersToLikeLabels(Merged.Sites);
  assignShortLabels(Merged.Sites);
  return std::move(Merged);
}

} // namespace cygnet
