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

static bool isMutex(SiteKind Kind) {
  return Kind == SiteKind::Mutex || Kind == SiteKind::ReadWriteLock;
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
  for (const auto &Count : Run.DeviceCalls)
    Pinned[baseSymbol(Run.Sites[Count.first.second].Symbol)] =
        "counted on a device";
  for (const Site &Row : Run.Sites)
    if (Row.Flags & format::SiteRoot)
      Pinned[baseSymbol(Row.Symbol)] = "a context root";
    else if (format::isRegionOrRequest(Row.Kind))
      Pinned[baseSymbol(Row.Symbol)] = "a region";
  for (PathId Id : make_first_range(Run.Tree.Roots))
    Pinned[baseSymbol(Run.siteOf(Id).Symbol)] = "a context root";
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

static bool isAllocator(const Site &Row) {
  return Row.Flags & format::SiteOfAllocator;
}

/// Returns what skipping one call of \p Row saves, against other calls. A
/// function that calls nothing mostly leaves the thread's row alone. A skipped
/// allocator is still intercepted.
static double weighProbe(const Site &Row, bool IsLeaf) {
  if (Row.Kind == SiteKind::Function)
    return IsLeaf ? 1 : 3;
  return isAllocator(Row) ? 2 : 4;
}

/// Returns what each path's calls cost, in units whose mean over all calls
/// is 1. A path's first calls take the slow path. Mutexes are left out.
static std::vector<double> weighProbes(const Profile &Run) {
  constexpr double OfNewPath = 1000;
  std::vector<bool> IsLeaf(Run.Sites.size(), true);
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    if (const Path &Node = Run.Tree[Id]; Node.Parent != Top && Node.calls())
      IsLeaf[Run.Tree[Node.Parent].Site] = false;
  std::vector<double> Weights(Run.Tree.size());
  double Calls = 0, AllWeights = 0;
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    if (!Node.calls() || isMutex(Run.siteOf(Id).Kind))
      continue;
    Weights[Id] = OfNewPath +
                  Node.calls() * weighProbe(Run.siteOf(Id), IsLeaf[Node.Site]);
    Calls += Node.calls();
    AllWeights += Weights[Id];
  }
  for (double &Weight : Weights)
    Weight *= Calls / std::max(AllWeights, 1.0);
  return Weights;
}

/// Returns each site's calls, as in Candidate::WeightedCalls. A call outside
/// OpenMP's regions holds up the whole team, so it weighs the run's mean
/// parallelism.
static std::vector<double> weighCalls(const Profile &Run, bool AreAlike) {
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

  std::vector<double> Probes = weighProbes(Run), Weighted(Run.Sites.size());
  for (PathId Id = Top + 1; Id < Run.Tree.size(); ++Id)
    Weighted[Run.Tree[Id].Site] +=
        (AreAlike || isMutex(Run.siteOf(Id).Kind) ? Run.Tree[Id].calls()
                                                  : Probes[Id]) *
        (IsInRegion[Id] ? 1 : Parallelism);
  return Weighted;
}

/// Returns the candidate for all mutexes, without its figures.
static Candidate describeMutexes(const Profile &Run) {
  // By these names, a list that is being extended shows what it does with them.
  Identity Names{{"pthread_mutex_lock", "pthread_mutex_trylock",
                  "pthread_mutex_unlock", "pthread_rwlock_rdlock",
                  "pthread_rwlock_wrlock", "mtx_lock",
                  "_ZNSt3__15mutex4lockEv"}};
  Names.IsCallee = true;
  Candidate Mutexes{Names, "all mutexes of --locks"};
  Mutexes.IsAllMutexes = true;
  // Time off the CPU has no frames, so a skipped mutex's waits lose their name.
  // On a busy machine a few lost time slices can pass for such waits.
  constexpr uint64_t LeastBlockedNs = 50'000'000;
  if (!Run.total()[Metric::WallSamples])
    Mutexes.Pinned = "their waits were not measured";
  else if (Run.sumOf(isMutex).blockedNs() >
           std::max(Run.wallNs() / 100, LeastBlockedNs))
    Mutexes.Pinned = "threads wait for them";
  return Mutexes;
}

std::vector<Candidate> findCandidates(const Profile &Run, bool AreCallsAlike) {
  std::vector<double> WeightedCalls = weighCalls(Run, AreCallsAlike);
  StringMap<StringRef> Pinned = findPinned(Run);
  StringMap<size_t> BySymbol;
  std::vector<Candidate> Candidates;
  Candidate Mutexes = describeMutexes(Run);
  for (auto [Row, Weighted] : zip_equal(Run.Sites, WeightedCalls)) {
    if (Row.IsInTree && isMutex(Row.Kind)) {
      addTo(Mutexes.Calls, Row.calls());
      Mutexes.WeightedCalls += Weighted;
      addTo(Mutexes.TotalNs, Row.Total[Metric::WallNs]);
    }
    if (!Row.IsInTree || Row.IsUncounted || Row.isWait() ||
        Row.Kind == SiteKind::Folded)
      continue;
    if (Row.is(KnownByName)) {
      Candidates.push_back({identify(Row), Row.Label,
                            Row.isMpi() ? "an MPI call" : "", Row.calls(),
                            Weighted, Row.Total[Metric::WallNs]});
      continue;
    }
    StringRef Symbol = baseSymbol(Row.Symbol);
    auto [Known, IsNew] = BySymbol.try_emplace(Symbol, Candidates.size());
    if (IsNew) {
      Candidates.push_back(
          {identify(Row), Row.Label, Pinned.lookup(Symbol).str()});
    }
    if (Row.Kind != SiteKind::Function)
      continue;
    Candidate &Function = Candidates[Known->second];
    addTo(Function.Calls, Row.calls());
    Function.WeightedCalls += Weighted;
    Function.Label = Row.Label;
    addTo(Function.TotalNs, Row.Total[Metric::WallNs]);
    if (!Row.File.empty())
      Function.Names.Files.push_back(Row.File);
  }
  if (Mutexes.Calls)
    Candidates.push_back(std::move(Mutexes));
  return Candidates;
}

RunCosts measureCosts(const Profile &Run) {
  // These serve where a profile has measured nothing.
  constexpr double UsualProbeNs = 1, UsualSampling = 0.02;
  double Calls = Run.sumOf([](SiteKind Kind) {
    return Kind == SiteKind::Function || Kind == SiteKind::Library;
  })[Metric::Calls];
  // A mutex counts as a wait, but its CPU time is work, since it does not spin.
  Metrics Mutexes = Run.sumOf(isMutex);
  SampledTime Busy = Run.workingTime(Run.outsideWaits());
  double MeasuredNs = Busy.Ns + Mutexes[Metric::CpuNs];
  // A run may be too short to be sampled, or have CYGNET_TIME=off.
  if (!MeasuredNs)
    MeasuredNs = Run.HasThreads ? Run.threadTimes().cpu().Ns : Run.wallNs();

  double SamplingNs = 0, CpuNs = 0;
  for (const ProcessInfo &Process : Run.Processes) {
    SamplingNs += 1e-6 * Process.Header.SamplingPpm * Process.Header.CpuNs;
    CpuNs += Process.Header.CpuNs;
  }
  double ProbesNs = Run.sumOf(
      [](SiteKind Kind) { return Kind == SiteKind::Probes; })[Metric::CpuNs];
  // Probes overlap with other work, so the samples in them overstate their
  // cost, and the more so the denser they are.
  ProbesNs /= 1 + 2 * ProbesNs / std::max(MeasuredNs, 1.0);
  RunCosts Costs{0, UsualProbeNs, SamplingNs && ProbesNs,
                 SamplingNs ? SamplingNs / CpuNs : UsualSampling};
  // The usual cost weighs as much as a few samples, in case probes have no
  // more.
  if (double PriorNs = 4 * MeasuredNs / std::max<uint64_t>(Busy.Samples, 1);
      Costs.IsProbeMeasured)
    Costs.ProbeNs = (ProbesNs + PriorNs) / (Calls + PriorNs / UsualProbeNs);
  // An assumed cost cannot have been most of the time.
  Costs.PlainNs = std::max({MeasuredNs - Calls * Costs.ProbeNs -
                                Mutexes[Metric::Calls] * MutexProbeNs,
                            MeasuredNs / 2, 1.0});
  // Passing an interceptor takes less than half as long as a probe.
  for (const Site &Row : Run.Sites)
    if (Costs.IsProbeMeasured && isAllocator(Row))
      Costs.Interception += 0.4 * Row.calls() * Costs.ProbeNs / Costs.PlainNs;
  return Costs;
}

void fitBudget(MutableArrayRef<Candidate> Candidates, double AllowedCalls,
               SampledTime Whole) {
  double CallsLeft = AllowedCalls;
  std::vector<Candidate *> Undecided;
  for (Candidate &Function : Candidates) {
    Function.IsSkipped = false;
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
  double LeastNs = Whole.Samples ? 0.5 * Whole.Ns / Whole.Samples : 1;
  auto Worth = [&](const Candidate *Function) {
    return (Function->TotalNs + LeastNs) / (Function->WeightedCalls + 1);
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
