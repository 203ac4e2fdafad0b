//===- Matching.cpp - Which sites of two runs are the same ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "diff/Matching.h"
#include "diff/Lambdas.h"
#include "model/Labels.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

/// Returns a key for a site that leaves out its file and line.
static std::string identityOf(const Site &Named) {
  StringRef Symbol = Named.is(KnownByName) ? "" : baseSymbol(Named.Symbol);
  return join_items('\0', infoOf(Named.Kind).Name, Symbol, Named.Name,
                    Named.Detail);
}

std::vector<std::optional<SiteId>> matchSites(ArrayRef<Site> Old,
                                              ArrayRef<Site> New) {
  std::vector<std::optional<SiteId>> Matches(Old.size());
  std::vector<bool> IsTaken(New.size());
  LambdaMatches Lambdas = matchRenumberedLambdas(Old, New);
  for (auto [From, To] : Lambdas.Pairs) {
    Matches[From] = To;
    IsTaken[To] = true;
  }
  for (SiteId Added : Lambdas.Added)
    IsTaken[Added] = true;
  auto MatchBy = [&](function_ref<std::string(const Site &)> KeyOf) {
    StringMap<std::array<SmallVector<SiteId, 1>, 2>> Alike;
    for (auto [Id, Named] : enumerate(Old))
      if (Named.IsInTree && !Matches[Id])
        Alike[KeyOf(Named)][0].push_back(Id);
    for (auto [Id, Named] : enumerate(New))
      if (Named.IsInTree && !IsTaken[Id] && !Alike.empty())
        Alike[KeyOf(Named)][1].push_back(Id);
    for (auto &Group : Alike) {
      auto &[Before, After] = Group.second;
      if (Before.size() != After.size())
        continue;
      for (auto [Ids, Sites] : {std::pair(&Before, Old), {&After, New}})
        stable_sort(*Ids, [Sites = Sites](SiteId Left, SiteId Right) {
          return std::tie(Sites[Left].File, Sites[Left].Line) <
                 std::tie(Sites[Right].File, Sites[Right].Line);
        });
      for (auto [From, To] : zip_equal(Before, After)) {
        Matches[From] = To;
        IsTaken[To] = true;
      }
    }
  };
  for (unsigned Parts : {64, 4, 3, 2, 1})
    MatchBy([&](const Site &Named) {
      return identityOf(Named) + '\0' + lastParts(Named.File, Parts).str();
    });
  // A function may have gained or lost one of its regions.
  MatchBy([](const Site &Named) {
    return identityOf(Named) + '\0' + utostr(Named.Line);
  });
  MatchBy(identityOf);
  // A function's parameters may have changed, or it may have become static.
  MatchBy([](const Site &Named) {
    return join_items('\0', infoOf(Named.Kind).Name,
                      withoutHiddenScopes(functionName(Named)), Named.Detail);
  });
  return Matches;
}

/// Any two programs share `main`, and often templates of the system's headers.
static bool isProgramsOwn(const Site &Named) {
  return Named.IsInTree && Named.Kind == SiteKind::Function &&
         Named.Label != "main" &&
         !StringRef(Named.Label).starts_with("std::") &&
         !StringRef(Named.File).contains("/include/c++/");
}

static std::pair<StringRef, StringRef> namesOfProgram(const Profile &Run) {
  auto Main = find_if(Run.Sites,
                      [](const Site &Named) { return Named.Label == "main"; });
  return {sys::path::filename(Run.Processes.front().Program),
          Main == Run.Sites.end() ? "" : sys::path::filename(Main->File)};
}

Error requireSameProgram(const Profile &Old, const Profile &New,
                         ArrayRef<std::optional<SiteId>> Matches) {
  auto OldNames = namesOfProgram(Old), NewNames = namesOfProgram(New);
  size_t Fewer = std::min(count_if(Old.Sites, isProgramsOwn),
                          count_if(New.Sites, isProgramsOwn));
  size_t Shared = count_if(zip_equal(Old.Sites, Matches), [](const auto &Pair) {
    return std::get<1>(Pair) && isProgramsOwn(std::get<0>(Pair));
  });
  // Unrelated programs may both have an `init`, so over a quarter of the
  // functions must be shared.
  bool HaveOwnCode = Fewer, ShareCode = 4 * Shared > Fewer;
  // If one build has inlined everything into `main`, only the names of the
  // program and of its main file are left to go by.
  bool LookAlike = HaveOwnCode ? OldNames == NewNames
                               : OldNames.first == NewNames.first ||
                                     OldNames.second == NewNames.second;
  if (ShareCode || LookAlike)
    return Error::success();
  return createStringError("these are profiles of different programs: " +
                           quote(Old.Processes.front().Program) + " and " +
                           quote(New.Processes.front().Program) +
                           " have few or no functions of their own in common");
}

} // namespace cygnet
