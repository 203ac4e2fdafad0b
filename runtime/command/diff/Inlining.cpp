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
  /// The figures that inlining has moved to each of a caller's callees.
  using MovedFigures = SmallDenseMap<PathId, Figures, 2>;

  /// Returns the paths whose functions have gone into the caller, or none if
  /// \p Lacked was not inlined. \p Siblings has the caller's callees.
  std::vector<PathId> takeApart(PathId Lacked,
                                const DenseMap<SiteId, PathId> &Siblings,
                                MovedFigures &Moved) const;
  /// Returns whether \p Caller has gained the time of the inlined \p Functions,
  /// or nothing if they have too few samples to tell.
  std::optional<bool> hasTakenTime(PathId Caller,
                                   ArrayRef<PathId> Functions) const;

  const Diff &Both;
  const CallTree &Tree;
  bool IsNowInlined;
  Inlinings &Result;
};
} // namespace

std::vector<PathId>
InliningFinder::takeApart(PathId Lacked,
                          const DenseMap<SiteId, PathId> &Siblings,
                          MovedFigures &Moved) const {
  // The callees of Lacked must have moved up to the caller, or have been
  // inlined too.
  std::vector<PathId> Inlined;
  for (std::vector<PathId> Pending = {Lacked}; !Pending.empty();) {
    PathId Id = Pending.back();
    Pending.pop_back();
    PathId Twin = Id == Lacked ? Top : Siblings.lookup(Tree[Id].Site);
    if (Twin != Top &&
        without(Twin).calls() >= with(Twin).calls() + with(Id).calls()) {
      if (with(Id).calls())
        Moved[Twin] += with(Id);
      continue;
    }
    if (!canBeInlined(Id))
      return {};
    Inlined.push_back(Id);
    for (PathId Child = Tree[Id].FirstChild; Child;
         Child = Tree[Child].NextSibling)
      Pending.push_back(Child);
  }
  return Inlined;
}

std::optional<bool>
InliningFinder::hasTakenTime(PathId Caller, ArrayRef<PathId> Functions) const {
  Metrics Inlined;
  for (PathId Id : Functions)
    Inlined += with(Id).Self;
  constexpr uint64_t TellingSamples = 10;
  // A very short function spends most of its time in being called.
  constexpr uint64_t TellingCallNs = 10;
  if (Inlined[Metric::WallSamples] < TellingSamples ||
      Inlined[Metric::WallNs] / TellingCallNs < Inlined[Metric::Calls])
    return std::nullopt;
  // Inlined code is often quicker, but the caller must have gained some time.
  return lessOrZero(without(Caller).Self[Metric::WallNs],
                    with(Caller).Self[Metric::WallNs]) >
         Inlined[Metric::WallNs] / 4;
}

void InliningFinder::examine(PathId Caller) {
  if (Both.isNewPath(Caller) || Both.isVanishedPath(Caller) ||
      with(Caller).calls() != without(Caller).calls())
    return;
  SmallVector<PathId> Lacked;
  bool HasGainedCallee = false;
  for (PathId Id = Tree[Caller].FirstChild; Id; Id = Tree[Id].NextSibling) {
    if (isLacked(Id) && with(Id).calls())
      Lacked.push_back(Id);
    HasGainedCallee |= !with(Id).calls() && without(Id).calls();
  }
  if (Lacked.empty())
    return;
  DenseMap<SiteId, PathId> Siblings;
  for (PathId Id = Tree[Caller].FirstChild; Id; Id = Tree[Id].NextSibling)
    Siblings[Tree[Id].Site] = Id;

  MovedFigures AllMoved;
  std::vector<std::tuple<PathId, std::vector<PathId>, MovedFigures>> Candidates;
  for (PathId Id : Lacked) {
    MovedFigures Moved;
    std::vector<PathId> Inlined = takeApart(Id, Siblings, Moved);
    if (Inlined.empty())
      continue;
    for (const auto &[Twin, Values] : Moved)
      AllMoved[Twin] += Values;
    Candidates.emplace_back(Id, std::move(Inlined), std::move(Moved));
  }
  // Inlining changes no callee's calls, though it may change some beneath them.
  auto IsExplained = [&](const auto &Callee) {
    const Figures &Values = AllMoved[Callee.first],
                  &Before = with(Callee.first), &After = without(Callee.first);
    return callsGained(Before.Self, After.Self) == Values.calls() &&
           std::abs(callsGained(Before.Total, After.Total) /
                        Values.Total[Metric::Calls] -
                    1) < 0.1;
  };
  for (const auto &[Id, Inlined, Moved] : Candidates) {
    std::optional<bool> HasTime =
        Moved.empty() ? hasTakenTime(Caller, Inlined) : std::nullopt;
    bool HasEvidence =
        Moved.empty() ? HasTime == true : all_of(Moved, IsExplained);
    // Without evidence, a function is taken to be replaced, and not inlined, if
    // its caller has gained another callee.
    if (HasEvidence || !Moved.empty() || (!HasTime && !HasGainedCallee))
      Result.Found.push_back({Id, IsNowInlined, HasEvidence, Inlined});
    if (!HasEvidence)
      continue;
    Result.IsExplained[Id] = true;
    for (PathId Twin : make_first_range(Moved))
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
  // A callee that has only moved was not inlined itself.
  erase_if(Result.Found, [&](const Inlining &Found) {
    return !Found.HasEvidence && Result.IsExplained[Found.Path];
  });
  return Result;
}

} // namespace cygnet
