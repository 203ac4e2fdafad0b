//===- HiddenSites.cpp - Taking some nodes out of the paths ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/HiddenSites.h"
#include "profile/Labels.h"
#include "selection/Names.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"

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

namespace {
/// Where a path's figures go. One that is gone has the position of its caller.
struct Move {
  size_t Position = 0;
  bool IsGone = false, IsAtOrBeneathGone = false;
};
} // namespace

/// Only format 1 has times that go by the position of a path or a lock.
static void moveFormat1Times(Records &File, ArrayRef<Move> Moves,
                             size_t PathCount) {
  std::vector<SampledTime> Times(File.PathTimes.empty() ? 0 : PathCount);
  for (auto [Moved, Time] : zip(Moves.drop_front(), File.PathTimes))
    if (Moved.Position) {
      addTo(Times[Moved.Position - 1].Ns, Time.Ns);
      addTo(Times[Moved.Position - 1].Samples, Time.Samples);
    }
  File.PathTimes = std::move(Times);
  std::vector<uint64_t> HeldTimes;
  for (auto [Lock, Ns] : zip(File.Locks, File.HeldTimes))
    if (!Moves[Lock.Path].IsGone)
      HeldTimes.push_back(Ns);
  File.HeldTimes = std::move(HeldTimes);
}

/// Takes out the paths that \p IsGone accepts. It gets each one's position, and
/// whether any of its callers stays.
static void
removePaths(Records &File,
            function_ref<bool(size_t Position, bool HasCaller)> IsGone) {
  std::vector<Move> Moves(1);
  std::vector<format::Path> Paths;
  for (format::Path Path : File.Paths) {
    Move Caller = Moves[Path.Parent];
    Path.Parent = Caller.Position;
    if (IsGone(Moves.size(), Caller.Position)) {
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

  moveFormat1Times(File, Moves, Paths.size());
  erase_if(File.Samples, [&](const format::Samples &Samples) {
    return Moves[Samples.Path].IsGone &&
           !Samples.hasRole(format::SampleRole::Own) &&
           format::isLock(
               kindOf(File.Sites[File.Paths[Samples.Path - 1].Site - 1]));
  });
  auto MoveToCallers = [&](auto &Table) {
    for (auto &Record : Table)
      Record.Path = Moves[Record.Path].Position;
  };
  auto MoveOrDrop = [&](auto &Table) {
    erase_if(Table, [&](auto &Record) { return Moves[Record.Path].IsGone; });
    MoveToCallers(Table);
  };
  MoveToCallers(File.Samples);
  MoveToCallers(File.Moments);
  for (SlowEntryRecords &Entry : File.SlowEntries)
    MoveToCallers(Entry.Samples);
  MoveOrDrop(File.Roots);
  MoveOrDrop(File.Durations);
  MoveOrDrop(File.SlowEntries);
  MoveOrDrop(File.Locks);
  MoveOrDrop(File.Transfers);
  MoveOrDrop(File.Bytes);
  File.Paths = std::move(Paths);
}

/// \p IsHidden goes by a site's position, from 1.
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
  auto MoveSites = [&](auto &Table) {
    erase_if(Table, [&](auto &Record) { return IsHidden[Record.Site]; });
    for (auto &Record : Table)
      Record.Site = NewSites[Record.Site];
  };
  MoveSites(File.Paths);
  MoveSites(File.DeviceCounts);
  MoveSites(File.Addresses);
  File.Sites = std::move(Sites);
}

void hideSites(Records &File, function_ref<bool(const format::Site &)> IsHidden,
               bool KeepsOutermost) {
  std::vector<bool> Marks = {false};
  append_range(Marks, map_range(File.Sites, IsHidden));
  removeSites(File, std::move(Marks), KeepsOutermost);
}

void removeEmptyPaths(Records &File) {
  std::vector<bool> IsUsed(File.Paths.size() + 1);
  for (const format::Samples &Samples : File.Samples)
    IsUsed[Samples.Path] = true;
  auto MarkIf = [&](const auto &Table, auto Field) {
    for (const auto &Record : Table)
      IsUsed[Record.Path] = IsUsed[Record.Path] || Record.*Field;
  };
  MarkIf(File.Roots, &format::Root::Entries);
  MarkIf(File.Durations, &format::Durations::Count);
  MarkIf(File.Locks, &format::Lock::TestFailed);
  MarkIf(File.Transfers, &format::Transfer::Timed);
  MarkIf(File.Transfers, &format::Transfer::FromDevice);
  for (size_t Position = File.Paths.size(); Position; --Position)
    if (const format::Path &Path = File.Paths[Position - 1];
        Path.Calls || IsUsed[Position])
      IsUsed[Position] = IsUsed[Path.Parent] = true;
  removePaths(File, [&](size_t Position, bool) { return !IsUsed[Position]; });
}

/// A call names the complete variant of a constructor or destructor, and its
/// probe the base. Only such variants have different symbols that demangle
/// alike.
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
