//===- Budget.cpp - Which functions fit in an overhead budget -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Budget.h"
#include "profile/Labels.h"
#include "selection/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cygnet {

static constexpr size_t AlwaysKeptHottest = 5;
/// Functions with this share of the time get the budget before all others.
static constexpr double MuchSelfTime = 0.05;

/// A region that is hotter than the fifth function keeps its function too.
static void pinHottest(const Profile &Run, StringMap<StringRef> &Pinned) {
  std::vector<const Site *> Hot;
  for (const Site &One : Run.Sites)
    if (One.Self.Ns && !One.isWait())
      Hot.push_back(&One);
  // Ties fall as they do in the report.
  sort(Hot, [](const Site *A, const Site *B) {
    return std::tie(B->Self.Ns, B->Total.Ns, B->Calls, A->Label) <
           std::tie(A->Self.Ns, A->Total.Ns, A->Calls, B->Label);
  });
  size_t Functions = 0;
  for (size_t I = 0; I < Hot.size() && Functions < AlwaysKeptHottest; ++I) {
    Pinned[baseSymbol(Hot[I]->Symbol)] = "one of the five hottest functions";
    Functions += Hot[I]->Kind == SiteKind::Function;
  }
}

/// Why each symbol must stay, for those that must.
static StringMap<StringRef> findPinned(const Profile &Run) {
  StringMap<StringRef> Pinned;
  std::vector<StringRef> LeadsTo(Run.Tree.size());
  for (PathId Id = Run.Tree.size() - 1; Id != Top; --Id) {
    const Site &Where = Run.siteOf(Id);
    if (Where.isLock())
      LeadsTo[Id] = "on the path to a lock";
    else if (Where.isTarget())
      LeadsTo[Id] = "on the path to a target region";
    if (LeadsTo[Id].empty())
      continue;
    LeadsTo[Run.Tree[Id].Parent] = LeadsTo[Id];
    // A lock's symbol is where it was initialised, which is not on the path.
    if (!Where.isLock())
      Pinned[baseSymbol(Where.Symbol)] = LeadsTo[Id];
  }
  for (const auto &Count : Run.DeviceCalls)
    Pinned[baseSymbol(Run.Sites[Count.first.second].Symbol)] =
        "counted on a device";
  for (const Site &One : Run.Sites)
    if (One.Flags & format::SiteRoot)
      Pinned[baseSymbol(One.Symbol)] = "a context root";
  for (PathId Id : make_first_range(Run.Tree.Roots))
    Pinned[baseSymbol(Run.siteOf(Id).Symbol)] = "a context root";
  pinHottest(Run, Pinned);
  return Pinned;
}

static Identity identify(const Site &Where) {
  Identity Function;
  // The list engine would demangle it. With no symbol it gets no rule.
  bool IsTooLong = Where.Symbol.size() > MaxDemangledBytes;
  Function.Symbols = {IsTooLong ? "" : baseSymbol(Where.Symbol).str()};
  Function.SourceName = Where.Name;
  Function.IsFortran =
      !Where.Name.empty() || StringRef(Where.Symbol).starts_with("_Q");
  return Function;
}

std::vector<Candidate> findCandidates(const Profile &Run) {
  StringMap<StringRef> Pinned = findPinned(Run);
  StringMap<size_t> BySymbol;
  std::vector<Candidate> All;
  for (const Site &One : Run.Sites) {
    if (!One.IsInTree || One.isWait() || One.Kind == SiteKind::Folded)
      continue;
    StringRef Symbol = baseSymbol(One.Symbol);
    auto [Known, IsNew] = BySymbol.try_emplace(Symbol, All.size());
    if (IsNew)
      All.push_back(
          {{}, identify(One), One.Label, Pinned.lookup(Symbol).str()});
    Candidate &Function = All[Known->second];
    // A region follows its function, so its time is the function's.
    Function.Self += One.Self;
    if (One.Kind != SiteKind::Function)
      continue;
    addTo(Function.Calls, One.Calls);
    Function.Label = One.Label;
    if (!One.File.empty())
      Function.Function.Files.push_back(One.File);
  }
  stable_sort(All, [](const Candidate &A, const Candidate &B) {
    return A.Self.Ns > B.Self.Ns;
  });
  return All;
}

double plainTimeNs(const Profile &Run) {
  double Calls = 0;
  for (const Site &One : Run.Sites)
    Calls += One.Kind == SiteKind::Function ? One.Calls : 0;
  // A run may be too short to be sampled.
  double Measured = Run.userTime().Ns ? Run.userTime().Ns : Run.wallNs();
  // Probes overlap with other work, so they cannot have been most of the time.
  return std::max({Measured - Calls * ProbeCostNs, Measured / 2, 1.0});
}

void fitBudget(MutableArrayRef<Candidate> All, double AllowedCalls) {
  double Left = AllowedCalls;
  Time Whole;
  std::vector<Candidate *> Open;
  for (Candidate &One : All) {
    One.IsSkipped = false;
    Whole += One.Self;
    if (One.IsExcluded)
      continue;
    if (One.Pinned.empty())
      Open.push_back(&One);
    else
      Left -= One.Calls;
  }
  // If the budget is lost already, dropping `main` too would help nobody.
  if (Left < 0)
    Left = AllowedCalls / 10;

  // A function that no sample hit is still worth a part of one.
  double LeastNs = Whole.Samples ? 0.5 * Whole.Ns / Whole.Samples : 1;
  auto Worth = [&](const Candidate *One) {
    return std::pair(One->Self.Ns > MuchSelfTime * Whole.Ns,
                     (One->Self.Ns + LeastNs) / (One->Calls + 1.0));
  };
  stable_sort(Open, [&](auto *A, auto *B) { return Worth(A) > Worth(B); });
  for (Candidate *One : Open) {
    One->IsSkipped = One->Calls > Left;
    Left -= One->IsSkipped ? 0 : One->Calls;
  }
}

} // namespace cygnet
