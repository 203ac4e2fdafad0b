//===- Renames.cpp - Functions that have a new name -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Renames.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

namespace {
/// A function that only one of the runs has.
struct Unmatched {
  const Site *Named;
  SiteId Id;
  /// These have the new run's ids. All unmatched functions have none.
  std::set<std::optional<SiteId>> Callers = {}, Callees = {};
};
} // namespace

/// \p CommonIds has the id in the new run of each site that both runs have.
static std::vector<Unmatched>
findUnmatched(const Profile &Run, ArrayRef<std::optional<SiteId>> CommonIds) {
  std::map<SiteId, Unmatched> Found;
  for (auto [Id, Named] : enumerate(Run.Sites))
    if (Named.IsInTree && Named.calls() && !CommonIds[Id] &&
        !Named.is(KnownByName))
      Found.try_emplace(Id, Unmatched{&Named, static_cast<SiteId>(Id)});
  for (PathId Id = 1; !Found.empty() && Id < Run.Tree.size(); ++Id) {
    const Path &Node = Run.Tree[Id];
    if (Node.Parent == Top)
      continue;
    SiteId Caller = Run.Tree[Node.Parent].Site;
    if (auto Own = Found.find(Node.Site); Own != Found.end())
      Own->second.Callers.insert(CommonIds[Caller]);
    if (auto Own = Found.find(Caller); Own != Found.end())
      Own->second.Callees.insert(CommonIds[Node.Site]);
  }
  std::vector<Unmatched> Sorted;
  append_range(Sorted, make_second_range(Found));
  stable_sort(Sorted, [](const Unmatched &Left, const Unmatched &Right) {
    return std::tie(Left.Named->File, Left.Named->Line) <
           std::tie(Right.Named->File, Right.Named->Line);
  });
  return Sorted;
}

std::vector<SiteId>
matchRenamedFunctions(const Profile &Old, const Profile &New,
                      std::vector<std::optional<SiteId>> &Matches) {
  std::vector<std::optional<SiteId>> InNew(New.Sites.size());
  for (std::optional<SiteId> Id : Matches)
    if (Id)
      InNew[*Id] = Id;
  std::vector<Unmatched> Vanished = findUnmatched(Old, Matches),
                         Added = findUnmatched(New, InNew);
  std::vector<SiteId> Renamed;
  auto MatchBy = [&](bool ByFile, bool ByLine, bool ByCalls) {
    auto KeyOf = [&](const Unmatched &Function) {
      const Site &Named = *Function.Named;
      return std::tuple(Named.Kind, Function.Callers, Function.Callees,
                        ByFile ? sys::path::filename(Named.File) : "",
                        ByLine ? Named.Line : 0, ByCalls ? Named.calls() : 0);
    };
    std::map<decltype(KeyOf(Added.front())), std::array<std::vector<SiteId>, 2>>
        Alike;
    for (const Unmatched &Function : Vanished)
      if (!Matches[Function.Id] && (ByFile || Function.Named->calls() > 1))
        Alike[KeyOf(Function)][0].push_back(Function.Id);
    for (const Unmatched &Function : Added)
      if (!InNew[Function.Id])
        Alike[KeyOf(Function)][1].push_back(Function.Id);
    for (const auto &[Before, After] : make_second_range(Alike))
      if (Before.size() == After.size())
        for (auto [From, To] : zip_equal(Before, After)) {
          Matches[From] = InNew[To] = To;
          Renamed.push_back(To);
        }
  };
  MatchBy(/*ByFile=*/true, /*ByLine=*/false, /*ByCalls=*/true);
  MatchBy(/*ByFile=*/true, /*ByLine=*/true, /*ByCalls=*/false);
  MatchBy(/*ByFile=*/false, /*ByLine=*/false, /*ByCalls=*/true);
  return Renamed;
}

} // namespace cygnet
