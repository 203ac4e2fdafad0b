//===- HiddenSites.cpp - Taking some nodes out of the paths ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "narrow/HiddenSites.h"
#include "selection/Names.h"
#include "text/ShortNames.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace cygnet {

using format::FieldRole;

/// A recursive call merges into an ancestor with the same site if the path
/// loses no function by that, as in runtime/host/tree/Tree.h. Returns that
/// ancestor's position, or 0.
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

namespace {
/// Where a path's figures go. A path that is removed has the position of its
/// caller.
struct Move {
  size_t Position = 0;
  bool IsGone = false;
};
} // namespace

/// Calls \p Renumber with each field that refers to a record of this \p Kind,
/// and its role. A record is dropped if \p Renumber returns false.
static void renumber(Records &File, format::Tag Kind,
                     function_ref<bool(uint64_t &, FieldRole)> Renumber) {
  auto InTable = [&](auto &Table) {
    auto Kept = Table.begin();
    for (auto &Record : Table) {
      bool Stays = true;
      forEachNumber(Record, [&](uint64_t &Field, FieldRole Role) {
        Stays &= referredBy(Role) != Kind || Renumber(Field, Role);
      });
      if (Stays)
        std::swap(*Kept++, Record);
    }
    Table.erase(Kept, Table.end());
  };
  Records::forEachTable([&](auto Table) { InTable(File.*Table); });
  for (SlowEntryRecords &Entry : File.SlowEntries)
    InTable(Entry.Samples);
}

/// Takes out the paths that \p IsGone accepts. It gets each one's position, and
/// whether any of its callers stays. With \p MergesRecursion, it also takes out
/// those that findRecursion merges.
static void
removePaths(Records &File,
            function_ref<bool(size_t Position, bool HasCaller)> IsGone,
            bool MergesRecursion = false) {
  std::vector<Move> Moves(1);
  std::vector<format::Path> Paths;
  for (format::Path Path : File.Paths) {
    Move Caller = Moves[Path.Parent];
    Path.Parent = Caller.Position;
    if (IsGone(Moves.size(), Caller.Position)) {
      Moves.push_back({Caller.Position, true});
      continue;
    }
    size_t Position =
        MergesRecursion ? findRecursion(Paths, Caller.Position, Path.Site) : 0;
    if (Position)
      addTo(Paths[Position - 1].Calls, Path.Calls);
    else
      Paths.push_back(Path);
    Moves.push_back({Position ? Position : Paths.size()});
  }

  erase_if(File.Samples, [&](const format::Samples &Samples) {
    return Moves[Samples.Path].IsGone &&
           !Samples.hasRole(format::SampleRole::Own) &&
           !passesToCaller(metricOfRepeat(
               static_cast<format::SampleRole>(Samples.Role),
               kindOf(File.Sites[File.Paths[Samples.Path - 1].Site - 1])));
  });

  for (format::PathAddress &Address : File.PathAddresses)
    if (Moves[Address.TruePath].IsGone &&
        Address.Owner != static_cast<uint64_t>(format::CodeOwner::Probe))
      Address.Owner = static_cast<uint64_t>(format::CodeOwner::Caller);

  File.Paths.clear();
  renumber(File, format::Tag::Path, [&](uint64_t &Path, FieldRole Role) {
    bool Stays = !Moves[Path].IsGone || Role == FieldRole::PathOrTop;
    Path = Moves[Path].Position;
    return Stays;
  });
  File.Paths = std::move(Paths);
}

/// \p IsHidden is indexed by a site's position, from 1.
static void removeSites(Records &File, std::vector<bool> IsHidden,
                        bool KeepsOutermost = false) {
  if (!is_contained(IsHidden, true))
    return;
  // A hidden site's addresses go to its first caller that is shown.
  std::vector<uint64_t> Heirs(IsHidden.size());
  for (const format::Path &Path : File.Paths)
    if (uint64_t Caller = Path.Parent ? File.Paths[Path.Parent - 1].Site : 0;
        !Heirs[Path.Site])
      Heirs[Path.Site] =
          IsHidden[Caller] && Heirs[Caller] ? Heirs[Caller] : Caller;
  removePaths(File, [&](size_t Position, bool HasCaller) {
    return IsHidden[File.Paths[Position - 1].Site] &&
           (HasCaller || !KeepsOutermost);
  });
  for (const format::Path &Path : File.Paths)
    IsHidden[Path.Site] = false;
  for (format::Address &Address : File.Addresses)
    if (IsHidden[Address.Site] && Heirs[Address.Site])
      Address.Site = Heirs[Address.Site];

  std::vector<uint64_t> NewSites(IsHidden.size());
  std::vector<format::Site> Sites;
  for (size_t Position = 1; Position < IsHidden.size(); ++Position)
    if (!IsHidden[Position]) {
      Sites.push_back(File.Sites[Position - 1]);
      NewSites[Position] = Sites.size();
    }
  renumber(File, format::Tag::Site, [&](uint64_t &Site, FieldRole) {
    return (Site = NewSites[Site]) != 0;
  });
  File.Sites = std::move(Sites);
}

void hideSites(Records &File, function_ref<bool(const format::Site &)> IsHidden,
               bool KeepsOutermost) {
  std::vector<bool> Marks = {false};
  append_range(Marks, map_range(File.Sites, IsHidden));
  removeSites(File, std::move(Marks), KeepsOutermost);
}

void mergeRecursiveCalls(Records &File) {
  removePaths(
      File, [](size_t, bool) { return false; }, /*MergesRecursion=*/true);
}

void removeEmptyPaths(Records &File) {
  std::vector<bool> IsUsed(File.Paths.size() + 1);
  // A Path record refers to its parent, so a path with calls keeps its parent
  // in use too.
  Records::forEachTable([&](auto Table) {
    for (auto &Record : File.*Table) {
      uint64_t Sums = 0;
      forEachNumber(Record, [&](uint64_t Field, FieldRole Role) {
        Sums |= isAmount(Role) ? Field : 0;
      });
      forEachNumber(Record, [&](uint64_t Field, FieldRole Role) {
        if (Sums && referredBy(Role) == format::Tag::Path)
          IsUsed[Field] = true;
      });
    }
  });
  for (size_t Position = File.Paths.size(); Position; --Position)
    if (const format::Path &Path = File.Paths[Position - 1];
        Path.Calls || IsUsed[Position])
      IsUsed[Position] = IsUsed[Path.Parent] = true;
  removePaths(File, [&](size_t Position, bool) { return !IsUsed[Position]; });
}

/// A library call names the complete variant of a constructor or destructor,
/// while the probe names the base variant. Only such variants have different
/// symbols that demangle alike.
static bool isSameFunction(const format::Site &Call,
                           const format::Site &Probed) {
  StringRef Called = baseSymbol(text(Call.Symbol)),
            Symbol = text(Probed.Symbol);
  return Called == Symbol ||
         (Called.size() == Symbol.size() && Called.starts_with("_Z") &&
          Called.size() <= MaxDemangledBytes &&
          demangle(Called) == demangle(Symbol));
}

void hideCallsOfProbedFunctions(Records &File) {
  // These map the positions of a library call's site and path to those of the
  // probed function that it reached.
  DenseMap<uint64_t, uint64_t> ProbedSites, ProbedPaths;
  SmallVector<uint64_t> CallSites;
  for (auto [Index, Site] : enumerate(File.Sites))
    if (format::isLibraryCall(kindOf(Site)))
      CallSites.push_back(Index + 1);
  if (CallSites.empty())
    return;
  for (auto [Index, Path] : enumerate(File.Paths)) {
    const format::Site &Site = File.Sites[Path.Site - 1];
    if (!Path.Parent || !mayBeFunction(kindOf(Site)))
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

  for (auto &Figure : File.OwnFigures)
    if (uint64_t Probed = ProbedPaths.lookup(Figure.Path))
      Figure.Path = Probed;
  for (format::Address &Address : File.Addresses)
    if (uint64_t Probed = ProbedSites.lookup(Address.Site))
      Address.Site = Probed;
  std::vector<bool> IsHidden(File.Sites.size() + 1);
  for (uint64_t Call : make_first_range(ProbedSites))
    IsHidden[Call] = true;
  removeSites(File, IsHidden);
}

} // namespace cygnet
