//===- SiteNames.cpp - Finding sites by the names that users give ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "model/SiteNames.h"
#include "model/Labels.h"
#include "selection/Names.h"
#include "selection/Quote.h"
#include "text/ShortNames.h"

using namespace llvm;

namespace cygnet {

/// A demangler writes a member of the module `shapes` as
/// `geo::Grid@shapes::at`.
static std::string withoutModules(StringRef Name) {
  std::string Plain;
  while (!Name.empty()) {
    auto [Before, After] = Name.split('@');
    Plain += Before;
    Name =
        After.drop_while([](char C) { return isWordCharacter(C) || C == '.'; });
  }
  return Plain;
}

NameFilter::NameFilter(StringRef Text) : Text(Text) {
  // `operator[` is no glob, but it is fair text to look for.
  consumeError(Glob.add(Text, Syntax::Glob, 0));
}

bool NameFilter::matchesAsGlob(StringRef Name) const {
  bool Matches = false;
  for (const std::string &Form :
       {Name.str(), withoutModules(Name), tidyLabel(Name)})
    Glob.match(Form, [&](unsigned, bool) { Matches = true; });
  return Matches;
}

bool NameFilter::matches(StringRef Name, StringRef Shown) const {
  return Name == Text || Shown.contains(Text) ||
         StringRef(withoutModules(Shown)).contains(Text) ||
         isShortFor(Text, Name) || matchesAsGlob(Name);
}

template <typename Test>
static std::vector<bool> markSites(ArrayRef<Site> Sites, Test IsWanted) {
  std::vector<bool> Marks;
  append_range(Marks, map_range(Sites, IsWanted));
  return Marks;
}

std::vector<bool> sitesMatching(ArrayRef<Site> Sites, StringRef Pattern,
                                bool AreNamesFull) {
  Pattern = Pattern.split(CallerMark).first;
  NameFilter Filter(Pattern);
  return markSites(Sites, [&](const Site &Named) {
    return Named.Symbol == Pattern ||
           Filter.matches(Named.Label,
                          AreNamesFull ? Named.Label : Named.Short);
  });
}

static bool hasName(const Site &Named, StringRef Name) {
  if (Named.Label == Name || Named.Short == Name)
    return true;
  if (!Named.is(Callable))
    return plainLabel(Named) == Name;
  std::string Full = functionName(Named),
              InSource = withoutHiddenScopes(withoutModules(Full));
  // Flang's symbols start with _Q, and Fortran's names have no case.
  if (StringRef(Named.Symbol).starts_with("_Q") &&
      Name.equals_insensitive(Full))
    return true;
  return Named.Symbol == Name || Full == Name || InSource == Name ||
         withoutTemplateArguments(Full) == Name ||
         withoutTemplateArguments(InSource) == Name;
}

std::vector<bool> sitesNamed(ArrayRef<Site> Sites, StringRef Name,
                             bool MayBePart) {
  Name = Name.split(CallerMark).first;
  std::vector<bool> Marks =
      markSites(Sites, [&](const Site &Named) { return hasName(Named, Name); });
  if (is_contained(Marks, true))
    return Marks;
  NameFilter Filter(Name);
  return MayBePart ? sitesMatching(Sites, Name)
                   : markSites(Sites, [&](const Site &Named) {
                       return Filter.matchesAsGlob(Named.Label) ||
                              isShortFor(Name, Named.Label);
                     });
}

Expected<Iterations> countIterations(const Profile &Run,
                                     const std::optional<std::string> &Name) {
  if (!Name)
    return Iterations();
  Iterations Found{printable(*Name), 0};
  // A region often has the name of the function that it is in.
  uint64_t Entries = 0;
  for (auto [Named, IsChosen] :
       zip_equal(Run.Sites, sitesNamed(Run.Sites, *Name, /*MayBePart=*/false)))
    addTo(Named.isNamedByUser() ? Entries : Found.Count,
          IsChosen ? Named.calls() : 0);
  Found.Count = Entries ? Entries : Found.Count;
  if (Found.Count)
    return Found;
  return createStringError(
      "--per needs a function with calls, and " + quote(*Name) +
      " has none in " + quote(Run.Processes.front().File) +
      "; if it was inlined, build with a list that has 'function:" +
      Found.Name + "=allow'");
}

} // namespace cygnet
