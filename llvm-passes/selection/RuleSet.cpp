//===- RuleSet.cpp - All lists of a compile, indexed ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/RuleSet.h"
#include "selection/ListParser.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "selection/PatternText.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

static bool isAboutNames(const Rule &Entry) {
  return Entry.About != Subject::Source && Entry.About != Subject::Default;
}

/// Returns true for `/usr/*`, `src/*.c` and `*/lib/*`, but not for `*test*` or
/// `*/*.c`.
static bool spellsOutFolderOrFile(StringRef Pattern) {
  return Pattern.starts_with("/") ||
         any_of(split(Pattern, '/'), [](StringRef Part) {
           return !Part.empty() &&
                  Part.find_first_of("*?[{(") == StringRef::npos;
         });
}

static bool seesDetailedSpellings(const Rule &Entry, bool IsExact) {
  if (!isAboutNames(Entry))
    return IsExact || spellsOutFolderOrFile(Entry.Pattern);
  return Entry.Pattern.contains(Entry.Kind == Syntax::Regex ? "\\(" : "(");
}

/// Returns the number of `../` that a path or a pattern starts with.
static unsigned levelsUp(StringRef Path) {
  unsigned Levels = 0;
  for (;;)
    if (Path.consume_front("../") || Path.consume_front("\\.\\./"))
      ++Levels;
    else if (!Path.consume_front("./"))
      return Levels;
}

/// Returns whether \p Path starts with more `../` than the pattern of \p Entry.
/// `../../*` means what is inside that folder, so its `*` must not match a
/// further `../` of a relative path that Cygnet has worked out.
static bool climbsPast(StringRef Path, const Rule &Entry) {
  unsigned Levels = levelsUp(Entry.Pattern);
  return Levels && levelsUp(Path) > Levels;
}

Error RuleSet::index(unsigned Id, PatternSet &Set, StringRef Pattern) {
  const Rule &Entry = Rules[Id];
  std::string Text = Pattern.str();
  if (Entry.Kind == Syntax::Glob)
    Text = isAboutNames(Entry) ? functionGlob(Pattern) : pathGlob(Pattern);
  if (Error Failure = Set.add(Text, Entry.Kind, Id))
    return errorAt(Entry.List->Name, Entry.Line,
                   "cannot use pattern " + quote(Entry.Pattern) + ": " +
                       toString(std::move(Failure)));
  // Clang matches a path pattern as it is written, so keep that form as well.
  if (!isAboutNames(Entry) && Text != Pattern)
    consumeError(Set.add(Pattern, Entry.Kind, Id));
  return Error::success();
}

Error RuleSet::add(TextFile List, function_ref<void(ListWarning)> Warn) {
  ListFolders.emplace_back(
      sys::path::parent_path(absolutePath(List.Name, currentDirectory())));
  Lists.push_back(std::move(List));
  FileMatches.clear();
  ByFortranName.reset();
  size_t First = Rules.size();
  if (Error Failure = parseList(Lists.back(), Rules, Warn))
    return Failure;
  for (size_t Id = First; Id < Rules.size(); ++Id) {
    const Rule &Entry = Rules[Id];
    if (Entry.About == Subject::Default)
      continue;
    bool AboutNames = isAboutNames(Entry);
    HasParameterRules |= AboutNames && seesDetailedSpellings(Entry, false);
    if (Error Failure = index(Id, AboutNames ? ByName : ByPath, Entry.Pattern))
      return Failure;
  }
  return Error::success();
}

Matches RuleSet::match(const PatternSet &Set, ArrayRef<Spelling> Candidates,
                       bool IsCallee) const {
  Matches Result;
  for (const Spelling &Candidate : Candidates)
    Set.match(Candidate.Text, [&](unsigned Id, bool IsExact) {
      if ((Rules[Id].About == Subject::Call) == IsCallee &&
          (!Candidate.IsDetailed ||
           (seesDetailedSpellings(Rules[Id], IsExact) &&
            !climbsPast(Candidate.Text, Rules[Id]))))
        Result.push_back({&Rules[Id], IsExact});
    });
  sort(Result, [](Match A, Match B) { return A.Cause < B.Cause; });
  Result.erase(std::unique(Result.begin(), Result.end(),
                           [](Match A, Match B) { return A.Cause == B.Cause; }),
               Result.end());
  return Result;
}

Matches RuleSet::matchFunction(const Identity &Function) {
  if (ByName.empty())
    return {};
  Spellings Names = nameSpellings(Function, HasParameterRules);
  if (!Function.IsFortran)
    return match(ByName, Names, Function.IsCallee);

  if (!ByFortranName) {
    ByFortranName.emplace();
    // The patterns were found valid when ByName took them.
    for (size_t Id = 0; Id < Rules.size(); ++Id)
      if (isAboutNames(Rules[Id]))
        consumeError(index(Id, *ByFortranName, Rules[Id].Pattern.lower()));
  }
  for (Spelling &Name : Names)
    Name.Text = StringRef(Name.Text).lower();
  return match(*ByFortranName, Names, Function.IsCallee);
}

const Matches &RuleSet::matchFile(StringRef File, StringRef Directory) {
  SmallString<256> Key{Directory, StringRef("\0", 1), File};
  auto [Cached, IsNew] = FileMatches.try_emplace(Key);
  if (IsNew && !ByPath.empty())
    Cached->second = match(ByPath, pathSpellings(File, Directory, ListFolders));
  return Cached->second;
}

Matches RuleSet::matchText(StringRef Text, Subject About) const {
  return match(About == Subject::Source ? ByPath : ByName, Spelling{Text.str()},
               About == Subject::Call);
}

} // namespace cygnet
