//===- Budget.cpp - Which functions fit in an overhead budget -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Budget.h"
#include "model/Labels.h"
#include "selection/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <numeric>

using namespace llvm;

namespace cygnet {

static constexpr size_t AlwaysKeptHottest = 5;
/// Functions with this share of the time get the budget before all others.
static constexpr double MuchSelfTime = 0.05;

/// Pins the functions with most self time, counting that of their library
/// calls. A hot region pins the function that it is in.
static void pinHottest(const Profile &Run, StringMap<StringRef> &Pinned) {
  std::vector<Metrics> Own(Run.Sites.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    if (!Run.siteOf(Id).isWait() && !Run.siteOf(Id).isMpi())
      Own[Run.answerableFor(Run.Tree, Id)] += Run.Tree[Id].Self;

  using Rank = std::tuple<uint64_t, uint64_t, uint64_t, uint64_t>;
  std::vector<std::pair<Rank, const Site *>> Hot;
  for (auto [Row, Self] : zip_equal(Run.Sites, Own))
    if (uint64_t Ns = Run.workingTime(Self).Ns)
      Hot.push_back(
          {{Ns, Self[Metric::WallNs], Row.Total[Metric::WallNs], Row.calls()},
           &Row});
  sort(Hot, [](const auto &Left, const auto &Right) {
    return std::tie(Right.first, Left.second->Label) <
           std::tie(Left.first, Right.second->Label);
  });
  for (const auto &[Figures, Row] : ArrayRef(Hot).take_front(AlwaysKeptHottest))
    Pinned[baseSymbol(Row->Symbol)] = "one of the five hottest functions";
}

/// Returns the symbols that must stay, each with the reason.
static StringMap<StringRef> findPinned(const Profile &Run) {
  StringMap<StringRef> Pinned;
  std::vector<StringRef> LeadsTo(Run.Tree.size());
  for (PathId Id = Run.Tree.size() - 1; Id != Top; --Id) {
    const Site &Row = Run.siteOf(Id);
    if (StringRef Reason = infoOf(Row.Kind).WhyKept; !Reason.empty())
      LeadsTo[Id] = Reason;
    if (LeadsTo[Id].empty())
      continue;
    LeadsTo[Run.Tree[Id].Parent] = LeadsTo[Id];
    // A wait's symbol may be that of a function which is not on the path.
    if (!Row.isWait())
      Pinned[baseSymbol(Row.Symbol)] = LeadsTo[Id];
  }
  // A file in which every function is skipped records no MPI calls.
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    if (const Path &Node = Run.Tree[Id];
        Node.Parent != Top && Run.siteOf(Id).isMpi() &&
        (Run.siteOf(Id).isWait() || Node.Self[Metric::Bytes]))
      Pinned[baseSymbol(Run.siteOf(Node.Parent).Symbol)] = "it calls MPI";
  for (const auto &Count : Run.DeviceCalls)
    Pinned[baseSymbol(Run.Sites[Count.first.second].Symbol)] =
        "counted on a device";
  for (const Site &Row : Run.Sites)
    if (Row.Flags & format::SiteRoot)
      Pinned[baseSymbol(Row.Symbol)] = "a context root";
  for (PathId Id : make_first_range(Run.Tree.Roots))
    Pinned[baseSymbol(Run.siteOf(Id).Symbol)] = "a context root";
  pinHottest(Run, Pinned);
  return Pinned;
}

static Identity identify(const Site &Row) {
  Identity Function;
  // Matching rules would demangle a symbol that is too long for the demangler.
  // So such a function gets no symbol, and hence no rule.
  bool IsTooLong = Row.Symbol.size() > MaxDemangledBytes;
  Function.Symbols = {IsTooLong ? "" : baseSymbol(Row.Symbol).str()};
  Function.SourceName = Row.Name;
  Function.IsCallee = Row.is(KnownByName);
  Function.IsFortran =
      !Function.IsCallee &&
      (!Row.Name.empty() || StringRef(Row.Symbol).starts_with("_Q"));
  return Function;
}

/// Returns the CPU time of the busiest thread of each process, added up.
static double busiestThreadsNs(const Profile &Run) {
  std::vector<uint64_t> MostNs(Run.Processes.size());
  for (const ThreadInfo &Thread : Run.Threads)
    MostNs[Thread.Process] = std::max(MostNs[Thread.Process],
                                      Thread.Times[Metric::CpuNs] /
                                          std::max<uint64_t>(Thread.Count, 1));
  return std::accumulate(MostNs.begin(), MostNs.end(), 0.0);
}

/// Returns each site's calls, as in Candidate::WeightedCalls. A call outside
/// OpenMP's regions holds up the whole team, so it weighs the run's mean
/// parallelism.
static std::vector<double> weighCalls(const Profile &Run) {
  std::vector<bool> IsInRegion(Run.Tree.size());
  double SerialNs = 0, AllNs = 0;
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Site &Row = Run.siteOf(Id);
    IsInRegion[Id] =
        IsInRegion[Run.Tree[Id].Parent] || format::isHostRegion(Row.Kind);
    double Ns = Row.isWait() ? 0 : Run.Tree[Id].Self[Metric::CpuNs];
    AllNs += Ns;
    SerialNs += IsInRegion[Id] ? 0 : Ns;
  }
  double LongestNs = std::max({SerialNs, busiestThreadsNs(Run), 1.0});
  double Parallelism = Run.HasThreads ? std::max(AllNs / LongestNs, 1.0) : 1;

  std::vector<double> Weighted(Run.Sites.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    Weighted[Run.Tree[Id].Site] +=
        Run.Tree[Id].calls() * (IsInRegion[Id] ? 1 : Parallelism);
  return Weighted;
}

std::vector<Candidate> findCandidates(const Profile &Run) {
  std::vector<double> WeightedCalls = weighCalls(Run);
  StringMap<StringRef> Pinned = findPinned(Run);
  StringMap<size_t> BySymbol;
  std::vector<Candidate> Candidates;
  std::vector<Metrics> SelfFigures;
  for (auto [Row, Weighted] : zip_equal(Run.Sites, WeightedCalls)) {
    if (!Row.IsInTree || Row.isWait() || Row.Kind == SiteKind::Folded)
      continue;
    if (Row.is(KnownByName)) {
      Candidates.push_back({identify(Row), Row.Label,
                            Row.isMpi() ? "an MPI call" : "", Row.calls(),
                            Weighted});
      SelfFigures.push_back(Row.Self);
      continue;
    }
    StringRef Symbol = baseSymbol(Row.Symbol);
    auto [Known, IsNew] = BySymbol.try_emplace(Symbol, Candidates.size());
    if (IsNew) {
      Candidates.push_back(
          {identify(Row), Row.Label, Pinned.lookup(Symbol).str()});
      SelfFigures.emplace_back();
    }
    // A region is selected with its function, so its time counts for that
    // function.
    SelfFigures[Known->second] += Row.Self;
    if (Row.Kind != SiteKind::Function)
      continue;
    Candidate &Function = Candidates[Known->second];
    addTo(Function.Calls, Row.calls());
    Function.WeightedCalls += Weighted;
    Function.Label = Row.Label;
    if (!Row.File.empty())
      Function.Names.Files.push_back(Row.File);
  }
  for (auto [Function, Self] : zip_equal(Candidates, SelfFigures))
    Function.Busy = Run.workingTime(Self);
  stable_sort(Candidates, [](const Candidate &Left, const Candidate &Right) {
    return Left.Busy.Ns > Right.Busy.Ns;
  });
  return Candidates;
}

double plainTimeNs(const Profile &Run) {
  double Calls = Run.sumOf([](SiteKind Kind) {
    return Kind == SiteKind::Function || Kind == SiteKind::Library;
  })[Metric::Calls];
  double MeasuredNs = Run.workingTime(Run.outsideWaits()).Ns;
  // A run may be too short to be sampled, or have CYGNET_TIME=off.
  if (!MeasuredNs)
    MeasuredNs = Run.HasThreads ? Run.threadTimes().cpu().Ns : Run.wallNs();
  // Probes overlap with other work, so they cannot have been most of the time.
  return std::max({MeasuredNs - Calls * ProbeCostNs, MeasuredNs / 2, 1.0});
}

void fitBudget(MutableArrayRef<Candidate> Candidates, double AllowedCalls) {
  double CallsLeft = AllowedCalls, WholeNs = 0, Samples = 0;
  std::vector<Candidate *> Undecided;
  for (Candidate &Function : Candidates) {
    Function.IsSkipped = false;
    WholeNs += Function.Busy.Ns;
    Samples += Function.Busy.Samples;
    if (Function.IsExcluded)
      continue;
    if (Function.Pinned.empty())
      Undecided.push_back(&Function);
    else
      CallsLeft -= Function.WeightedCalls;
  }
  // If the pinned functions alone exceed the budget, still keep cheap ones such
  // as `main`, since skipping them would save nothing.
  if (CallsLeft < 0)
    CallsLeft = AllowedCalls / 10;

  // A function that no sample hit still counts as half a sample.
  double LeastNs = Samples ? 0.5 * WholeNs / Samples : 1;
  auto Worth = [&](const Candidate *Function) {
    return std::pair(Function->Busy.Ns > MuchSelfTime * WholeNs,
                     (Function->Busy.Ns + LeastNs) /
                         (Function->WeightedCalls + 1));
  };
  stable_sort(Undecided, [&](auto *Left, auto *Right) {
    return Worth(Left) > Worth(Right);
  });
  for (Candidate *Function : Undecided) {
    Function->IsSkipped = Function->WeightedCalls > CallsLeft;
    CallsLeft -= Function->IsSkipped ? 0 : Function->WeightedCalls;
  }
}

} // namespace cygnet
