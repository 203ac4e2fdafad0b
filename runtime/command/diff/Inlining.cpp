//===- Inlining.cpp - Differences that are probably the inliner's ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Inlining.h"

using namespace llvm;

namespace cygnet {

namespace {
/// Looks for inlining in one direction: from the run that has a function's
/// node to the run that lacks it.
class InliningFinder {
public:
  InliningFinder(const Diff &Both, bool IsNowInlined, Inlinings &Result)
      : Both(Both), Tree(Both.New.Tree), IsNowInlined(IsNowInlined),
        Result(Result) {}

  void examine(PathId Caller);

private:
  const Figures &with(PathId Id) const {
    return IsNowInlined ? Both.oldPath(Id) : Tree[Id];
  }
  const Figures &without(PathId Id) const {
    return IsNowInlined ? Tree[Id] : Both.oldPath(Id);
  }
  bool isLacked(PathId Id) const {
    return IsNowInlined ? Both.isVanishedPath(Id) : Both.isNewPath(Id);
  }
  bool canBeInlined(PathId Id) const {
    const Site &Named = Both.New.siteOf(Id);
    return Named.Kind == SiteKind::Function &&
           !(Named.Flags & format::SiteBeforeInlining);
  }
  /// Gives nothing if \p Lacked was not inlined into its caller, whose callees
  /// by site are \p Siblings. Otherwise it says whether there is evidence.
  std::optional<bool> judge(PathId Lacked,
                            const DenseMap<SiteId, PathId> &Siblings,
                            std::vector<PathId> &Moved) const;

  const Diff &Both;
  const CallTree &Tree;
  bool IsNowInlined;
  Inlinings &Result;
};
} // namespace

std::optional<bool>
InliningFinder::judge(PathId Lacked, const DenseMap<SiteId, PathId> &Siblings,
                      std::vector<PathId> &Moved) const {
  // Its callees must have moved up to the caller, or have been inlined too.
  Metrics Inlined;
  for (std::vector<PathId> Pending = {Lacked}; !Pending.empty();) {
    PathId Id = Pending.back();
    Pending.pop_back();
    PathId Twin = Id == Lacked ? Top : Siblings.lookup(Tree[Id].Site);
    if (Twin != Top &&
        without(Twin).calls() >= with(Twin).calls() + with(Id).calls()) {
      Moved.push_back(Twin);
      continue;
    }
    if (!canBeInlined(Id))
      return std::nullopt;
    Inlined += with(Id).Self;
    for (PathId Child = Tree[Id].FirstChild; Child;
         Child = Tree[Child].NextSibling)
      Pending.push_back(Child);
  }
  if (!Moved.empty())
    return true;
  constexpr uint64_t TellingSamples = 10;
  if (Inlined[Metric::WallSamples] < TellingSamples)
    return IsNowInlined ? std::optional(false) : std::nullopt;
  // Inlined code is often quicker, but the caller must have gained some time.
  PathId Caller = Tree[Lacked].Parent;
  double GainedNs = double(without(Caller).Self[Metric::WallNs]) -
                    double(with(Caller).Self[Metric::WallNs]);
  return GainedNs > Inlined[Metric::WallNs] / 4.0 ? std::optional(true)
                                                  : std::nullopt;
}

void InliningFinder::examine(PathId Caller) {
  if (Both.isNewPath(Caller) || Both.isVanishedPath(Caller) ||
      with(Caller).calls() != without(Caller).calls())
    return;
  DenseMap<SiteId, PathId> Siblings;
  for (PathId Id = Tree[Caller].FirstChild; Id; Id = Tree[Id].NextSibling) {
    if (!isLacked(Id) || !with(Id).calls())
      continue;
    for (PathId Other = Siblings.empty() ? Tree[Caller].FirstChild : Top; Other;
         Other = Tree[Other].NextSibling)
      Siblings[Tree[Other].Site] = Other;
    std::vector<PathId> Moved;
    std::optional<bool> HasEvidence = judge(Id, Siblings, Moved);
    if (!HasEvidence)
      continue;
    Result.Found.push_back({Id, IsNowInlined, *HasEvidence});
    Result.IsExplained[Id] = *HasEvidence;
    for (PathId Twin : Moved)
      Result.IsExplained[Twin] = true;
  }
}

Inlinings findInlining(const Diff &Both) {
  const CallTree &Tree = Both.New.Tree;
  Inlinings Result{{}, std::vector<bool>(Tree.size())};
  for (bool IsNowInlined : {true, false}) {
    InliningFinder Finder(Both, IsNowInlined, Result);
    for (PathId Caller = 1; Caller < Tree.size(); ++Caller)
      Finder.examine(Caller);
  }
  for (PathId Id = 1; Id < Tree.size(); ++Id)
    if (Result.IsExplained[Tree[Id].Parent])
      Result.IsExplained[Id] = true;
  return Result;
}

} // namespace cygnet
