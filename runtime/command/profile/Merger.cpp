//===- Merger.cpp - Adds files to a profile, one at a time ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Merger.h"
#include "profile/Labels.h"
#include "profile/Words.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace cygnet {

SiteId Merger::intern(const format::Site &Record) {
  SmallString<256> Key;
  auto AddNumber = [&](uint64_t Number) {
    Key += StringRef(reinterpret_cast<const char *>(&Number), sizeof(Number));
  };
  AddNumber(Record.SiteKind);
  AddNumber(Record.Line);
  for (format::Text Part :
       {Record.Symbol, Record.Name, Record.File, Record.Detail}) {
    AddNumber(Part.Size);
    Key += text(Part);
  }
  auto [Known, IsNew] = SiteIds.try_emplace(Key, Merged.Sites.size());
  if (IsNew) {
    Site &New = Merged.Sites.emplace_back();
    New.Kind = static_cast<SiteKind>(Record.SiteKind);
    New.Line = Record.Line;
    New.Symbol = text(Record.Symbol);
    New.Name = text(Record.Name);
    New.File = text(Record.File);
    New.Detail = text(Record.Detail);
    if (Merged.Ranks)
      New.CallsPerRank.Least = New.SelfPerRank.Least = New.TotalPerRank.Least =
          0;
  }
  Merged.Sites[Known->second].Flags |= Record.Flags;
  return Known->second;
}

/// The tree of one process, with its threads added up and its roots scaled.
static CallTree buildTree(const Records &File, ArrayRef<SiteId> Sites) {
  CallTree Tree;
  std::vector<PathId> Paths = {Top};
  for (const format::Path &Record : File.Paths) {
    Paths.push_back(Tree.child(Paths[Record.Parent], Sites[Record.Site - 1]));
    Tree[Paths.back()] += {Record.Calls, {Record.SelfNs, Record.Samples}, {}};
  }
  for (const format::Root &Record : File.Roots)
    Tree.Roots[Paths[Record.Path]] += {Record.Entries, 0};
  for (const format::Lock &Record : File.Locks)
    Tree.Locks[Paths[Record.Path]] +=
        {Record.Set, Record.TestOk, Record.TestFailed, Record.HeldNs};
  for (const format::Transfer &Record : File.Transfers)
    Tree.Transfers[Paths[Record.Path]] += {Record.ToDevice, Record.FromDevice};
  Tree.scaleByRoots();
  Tree.addUp();
  return Tree;
}

static bool isSameRank(const format::Process &A, const format::Process &B) {
  return A.RankPlusOne && A.RankPlusOne == B.RankPlusOne && A.RunId == B.RunId;
}

void Merger::add(const Records &File) {
  if (!Merged.Processes.empty() &&
      !isSameRank(Merged.Processes.back().Header, File.Process.Header))
    closeRank();
  Merged.Processes.push_back(File.Process);

  std::vector<SiteId> Sites;
  Sites.reserve(File.Sites.size());
  for (const format::Site &Record : File.Sites)
    Sites.push_back(intern(Record));
  CallTree Tree = buildTree(File, Sites);
  Merged.Tree.merge(Tree);
  OpenRank.resize(Merged.Sites.size());
  for (auto [Id, Sum] : enumerate(Tree.bySite(Merged.Sites.size())))
    OpenRank[Id] += Sum;

  for (const format::DeviceCount &Record : File.DeviceCounts)
    addTo(Merged.DeviceCalls[{printable(text(Record.Device)),
                              Sites[Record.Site - 1]}],
          Record.Calls);
  for (const format::Note &Record : File.Notes)
    if (SeenNotes.insert(text(Record.Message)).second)
      Merged.Notes.push_back(printable(text(Record.Message)));
}

void Merger::closeRank() {
  auto Widen = [](Spread &Range, uint64_t Value) {
    Range = {std::min(Range.Least, Value), std::max(Range.Most, Value)};
  };
  for (auto [One, Sum] : zip_equal(Merged.Sites, OpenRank)) {
    One += Sum;
    Widen(One.CallsPerRank, Sum.Calls);
    Widen(One.SelfPerRank, Sum.Self.Ns);
    Widen(One.TotalPerRank, Sum.Total.Ns);
  }
  OpenRank.clear();
  ++Merged.Ranks;
}

Profile Merger::finish() && {
  closeRank();
  Merged.Tree.addUp();
  for (PathId Id = 1; Id < Merged.Tree.size(); ++Id)
    Merged.Sites[Merged.Tree[Id].Site].IsInTree = true;
  assignLabels(Merged.Sites);
  return std::move(Merged);
}

} // namespace cygnet
