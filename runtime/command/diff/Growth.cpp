//===- Growth.cpp - How an exact figure has changed, and where ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Growth.h"

using namespace llvm;

namespace cygnet {

Growth::Growth(const Diff &Both, const Inlinings &Inlined, Metric Counted)
    : Both(Both), Counted(Counted), Totals(Both.New.Tree.size()),
      HasMoved(Inlined.IsExplained) {
  const CallTree &Tree = Both.New.Tree;
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    const Site &Named = Both.New.siteOf(Id);
    if (Counted == Metric::Calls ? !Named.isWait()
                                 : Counted != Metric::Bytes || !Named.isMpi())
      Totals[Id] = {Both.oldPath(Id).Self[Counted], Tree[Id].Self[Counted]};
    if (Counted == Metric::Bytes && !Both.IsPerRank && isSetup(Id))
      Totals[Id].New = Totals[Id].Old;
  }
  for (const Inlining &Found : Inlined.Found) {
    // A new function that may as well be new code must not hide a true start.
    HasMoved[Found.Path] = Found.HasEvidence || Counted == Metric::Calls;
    if (Counted == Metric::Calls)
      for (PathId Id : Found.Functions)
        Totals[Id] = {};
  }
  for (PathId Id = Tree.size() - 1; Id != Top; --Id) {
    addTo(Totals[Tree[Id].Parent].Old, Totals[Id].Old);
    addTo(Totals[Tree[Id].Parent].New, Totals[Id].New);
  }
}

/// Under `--per`, returns whether a path is seldom called and has no more bytes
/// in the whole new run than in the old. Its bytes for each iteration then
/// differ only because the number of iterations does.
bool Growth::isSetup(PathId Id) const {
  uint64_t Calls =
      std::max(Both.oldPath(Id).calls(), Both.New.Tree[Id].calls());
  double OldBytes = double(Totals[Id].Old) * Both.OldIterations.Count,
         NewBytes = double(Totals[Id].New) * Both.NewIterations.Count;
  // Scaling has rounded the figures.
  return 2 * Calls < Both.divisor() && Totals[Id].gain() > 0 &&
         NewBytes <= OldBytes + Both.divisor();
}

/// Whether most of the change of a path is in step with that of its calls.
bool Growth::followsCalls(PathId Id) const {
  Amounts Calls{Both.oldPath(Id).calls(), Both.New.Tree[Id].calls()};
  if (Both.isNewPath(Id) || Both.isVanishedPath(Id))
    return true;
  // The calls of code outside the iterations differ only through scaling.
  return Calls.Old && 2 * std::max(Calls.Old, Calls.New) >= Both.divisor() &&
         Totals[Id].Old * Calls.gain() / Calls.Old / Totals[Id].gain() >= 0.5;
}

std::vector<PathId> Growth::findStarts(PathId Scope, int Sign) const {
  const CallTree &Tree = Both.New.Tree;
  auto GainOf = [&](PathId Id) { return Sign * Totals[Id].gain(); };
  double Least = std::max(GainOf(Scope) / 20, 1.0);
  // Each path comes with the part of the change that it can be blamed for.
  std::vector<std::pair<double, PathId>> Starts, Pending;
  if (GainOf(Scope) > 0)
    Pending.emplace_back(GainOf(Scope), Scope);
  while (!Pending.empty()) {
    auto [Gain, Id] = Pending.back();
    Pending.pop_back();
    double Rest = Gain;
    if (Id == Top || !followsCalls(Id))
      for (PathId Callee = Tree[Id].FirstChild; Callee;
           Callee = Tree[Callee].NextSibling)
        if (GainOf(Callee) >= Least && !HasMoved[Callee]) {
          Pending.emplace_back(std::min(Gain, GainOf(Callee)), Callee);
          Rest -= GainOf(Callee);
        }
    if (Id != Top && Rest >= Least)
      Starts.emplace_back(-Rest, Id);
  }
  sort(Starts);
  std::vector<PathId> Paths;
  append_range(Paths, make_second_range(Starts));
  return Paths;
}

} // namespace cygnet
