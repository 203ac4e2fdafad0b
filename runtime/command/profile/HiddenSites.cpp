//===- HiddenSites.cpp - Taking some nodes out of the paths ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/HiddenSites.h"
#include "profile/Labels.h"
#include "selection/Names.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cygnet {

/// A call goes back to an ancestor with its site if the path loses no function
/// by that, as in runtime/host/tree/Tree.h. Gives that ancestor's position or
/// 0.
static size_t findRecursion(ArrayRef<format::Path> Paths, size_t Caller,
                            uint64_t Site) {
  // This keeps the work linear in a tree of any depth.
  constexpr size_t MostAncestors = 256;
  SmallVector<size_t> Ancestors;
  for (size_t Position = Caller; Position && Ancestors.size() < MostAncestors;
       Position = Paths[Position - 1].Parent)
    Ancestors.push_back(Position);
  auto HasSite = [&](uint64_t Wanted) {
    return [&, Wanted](size_t Position) {
      return Paths[Position - 1].Site == Wanted;
    };
  };
  auto *Same = find_if(Ancestors, HasSite(Site));
  bool Merges = Same != Ancestors.end() &&
                std::all_of(Ancestors.begin(), Same, [&](size_t Between) {
                  return std::any_of(Same, Ancestors.end(),
                                     HasSite(Paths[Between - 1].Site));
                });
  return Merges ? *Same : 0;
}

/// \p IsHidden goes by a site's position, from 1.
static void removeSites(Records &File, const std::vector<bool> &IsHidden) {
  if (!is_contained(IsHidden, true))
    return;
  std::vector<uint64_t> NewSites(IsHidden.size());
  std::vector<format::Site> Sites;
  for (size_t Position = 1; Position < IsHidden.size(); ++Position)
    if (!IsHidden[Position]) {
      Sites.push_back(File.Sites[Position - 1]);
      NewSites[Position] = Sites.size();
    }

  // A hidden path has the new position of its caller.
  struct Move {
    size_t Position = 0;
    bool IsGone = false, IsAtOrBeneathGone = false;
  };
  std::vector<Move> Moves(1);
  std::vector<format::Path> Paths;
  for (format::Path Path : File.Paths) {
    Move Caller = Moves[Path.Parent];
    Path.Site = NewSites[Path.Site];
    Path.Parent = Caller.Position;
    if (!Path.Site) {
      Moves.push_back({Caller.Position, true, true});
      continue;
    }
    size_t Position = Caller.IsAtOrBeneathGone
                          ? findRecursion(Paths, Caller.Position, Path.Site)
                          : 0;
    if (Position)
      addTo(Paths[Position - 1].Calls, Path.Calls);
    else
      Paths.push_back(Path);
    Moves.push_back(
        {Position ? Position : Paths.size(), false, Caller.IsAtOrBeneathGone});
  }

  erase_if(File.Samples, [&](const format::Samples &Samples) {
    return Moves[Samples.Path].IsGone &&
           !Samples.hasRole(format::SampleRole::Own) &&
           format::isLock(
               kindOf(File.Sites[File.Paths[Samples.Path - 1].Site - 1]));
  });
  for (format::Samples &Samples : File.Samples)
    Samples.Path = Moves[Samples.Path].Position;
  auto MovePaths = [&](auto &Table) {
    erase_if(Table, [&](auto &Record) { return Moves[Record.Path].IsGone; });
    for (auto &Record : Table)
      Record.Path = Moves[Record.Path].Position;
  };
  MovePaths(File.Roots);
  MovePaths(File.Locks);
  MovePaths(File.Transfers);
  MovePaths(File.Bytes);
  auto MoveSites = [&](auto &Table) {
    erase_if(Table, [&](auto &Record) { return IsHidden[Record.Site]; });
    for (auto &Record : Table)
      Record.Site = NewSites[Record.Site];
  };
  MoveSites(File.DeviceCounts);
  MoveSites(File.Addresses);
  File.Sites = std::move(Sites);
  File.Paths = std::move(Paths);
}

void hideSites(Records &File,
               function_ref<bool(const format::Site &)> IsHidden) {
  std::vector<bool> Marks = {false};
  append_range(Marks, map_range(File.Sites, IsHidden));
  removeSites(File, Marks);
}

/// A call names the complete variant of a constructor, and its probe the base.
static bool isSameFunction(const format::Site &Call,
                           const format::Site &Probed) {
  StringRef Called = baseSymbol(text(Call.Symbol)),
            Symbol = text(Probed.Symbol);
  return Called == Symbol ||
         (Called.size() == Symbol.size() && Called.starts_with("_Z") &&
          Called.size() <= MaxDemangledBytes &&
          Called.edit_distance(Symbol, /*AllowReplacements=*/true, 1) == 1 &&
          qualifiedName(Called) == qualifiedName(Symbol));
}

void hideCallsOfProbedFunctions(Records &File) {
  // Both go by positions. They give the probed function's site and path.
  DenseMap<uint64_t, uint64_t> ProbedSites, ProbedPaths;
  SmallVector<uint64_t> CallSites;
  for (auto [Index, Site] : enumerate(File.Sites))
    if (format::isLibraryCall(kindOf(Site)))
      CallSites.push_back(Index + 1);
  if (CallSites.empty())
    return;
  for (auto [Index, Path] : enumerate(File.Paths)) {
    const format::Site &Site = File.Sites[Path.Site - 1];
    if (!Path.Parent || kindOf(Site) != SiteKind::Function)
      continue;
    uint64_t CallerSite = File.Paths[Path.Parent - 1].Site;
    if (const format::Site &Caller = File.Sites[CallerSite - 1];
        format::isLibraryCall(kindOf(Caller)) && isSameFunction(Caller, Site)) {
      ProbedSites[CallerSite] = Path.Site;
      ProbedPaths[Path.Parent] = Index + 1;
    }
  }
  // A root is at the top of the tree, whoever calls it.
  StringMap<uint64_t> Roots;
  for (auto [Index, Site] : enumerate(File.Sites))
    if (Site.Flags & format::SiteRoot)
      Roots[text(Site.Symbol)] = Index + 1;
  for (uint64_t Call : CallSites)
    if (uint64_t Root = Roots.lookup(text(File.Sites[Call - 1].Symbol)))
      ProbedSites[Call] = Root;

  for (format::Bytes &Bytes : File.Bytes)
    if (uint64_t Probed = ProbedPaths.lookup(Bytes.Path))
      Bytes.Path = Probed;
  for (format::Address &Address : File.Addresses)
    if (uint64_t Probed = ProbedSites.lookup(Address.Site))
      Address.Site = Probed;
  std::vector<bool> IsHidden(File.Sites.size() + 1);
  for (uint64_t Call : make_first_range(ProbedSites))
    IsHidden[Call] = true;
  removeSites(File, IsHidden);
}

} // namespace cygnet
