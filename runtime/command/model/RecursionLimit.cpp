//===- RecursionLimit.cpp - Keeping recursion's paths few -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/RecursionLimit.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

/// Returns for each path whether its site is also that of an ancestor.
static std::vector<bool> findRepeats(const CallTree &Tree,
                                     ArrayRef<Site> Sites) {
  std::vector<bool> IsRepeat(Tree.size());
  std::vector<uint32_t> TimesOnPath(Sites.size());
  Tree.walk(
      [&](PathId Id) {
        IsRepeat[Id] =
            TimesOnPath[Tree[Id].Site]++ && !Sites[Tree[Id].Site].IsUncounted;
      },
      [&](PathId Id) { --TimesOnPath[Tree[Id].Site]; });
  return IsRepeat;
}

/// Returns each path's id in \p Shortest, which this fills with empty paths.
static std::vector<PathId> mapToShortest(const CallTree &Tree,
                                         const std::vector<bool> &IsRepeat,
                                         CallTree &Shortest) {
  std::vector<PathId> Ids(Tree.size(), Top);
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    PathId Caller = Ids[Tree[Id].Parent];
    PathId Earlier = IsRepeat[Id] ? Caller : Top;
    while (Earlier != Top && Shortest[Earlier].Site != Tree[Id].Site)
      Earlier = Shortest[Earlier].Parent;
    Ids[Id] = Earlier != Top ? Earlier : Shortest.child(Caller, Tree[Id].Site);
  }
  return Ids;
}

bool limitRecursiveRounds(CallTree &Tree, ArrayRef<Site> Sites) {
  // Frames depend on chance, and so must not decide which rounds are kept.
  auto CountPaths = [&](const CallTree &Paths) {
    size_t Count = 0;
    for (PathId Id = 1; Id < Paths.size(); ++Id)
      Count += !Sites[Paths[Id].Site].IsUncounted;
    return Count;
  };
  std::vector<bool> IsRepeat = findRepeats(Tree, Sites);
  if (!is_contained(IsRepeat, true))
    return false;
  CallTree Shortest;
  std::vector<PathId> ShortestIds = mapToShortest(Tree, IsRepeat, Shortest);
  size_t SparePaths = CountPaths(Shortest);
  if (CountPaths(Tree) <= 2 * SparePaths)
    return false;

  // A round is known by its first path, and Top stands for no round.
  std::vector<PathId> RoundOf(Tree.size(), Top), Rounds;
  std::vector<size_t> RoundSize(Tree.size());
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    bool StartsRound = IsRepeat[Id] && !IsRepeat[Tree[Id].Parent];
    RoundOf[Id] = StartsRound ? Id : RoundOf[Tree[Id].Parent];
    RoundSize[RoundOf[Id]] += !Sites[Tree[Id].Site].IsUncounted;
    if (StartsRound)
      Rounds.push_back(Id);
  }
  // Rounds are ordered by calls, which unlike times give the same tree for the
  // same work. Calls also put a round before the rounds inside it.
  stable_sort(Rounds, [&](PathId Left, PathId Right) {
    return Tree[Left].Total[Metric::Calls] > Tree[Right].Total[Metric::Calls];
  });
  std::vector<bool> IsKept(Tree.size());
  IsKept[Top] = true;
  for (PathId Round : Rounds) {
    IsKept[Round] =
        IsKept[RoundOf[Tree[Round].Parent]] && RoundSize[Round] <= SparePaths;
    SparePaths -= IsKept[Round] ? RoundSize[Round] : 0;
  }

  CallTree Limited;
  std::vector<PathId> Ids(Tree.size(), Top);
  for (PathId Id = 1; Id < Tree.size(); ++Id) {
    if (IsKept[RoundOf[Id]])
      Ids[Id] = Limited.child(Ids[Tree[Id].Parent], Tree[Id].Site);
    else
      for (SiteId Frame : Shortest.stack(ShortestIds[Id]))
        Ids[Id] = Limited.child(Ids[Id], Frame);
  }
  Limited.addAt(Ids, Tree);
  Limited.addUp();
  Tree = std::move(Limited);
  return true;
}

} // namespace cygnet
