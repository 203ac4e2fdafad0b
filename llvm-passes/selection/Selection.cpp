//===- Selection.cpp - The one verdict ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Selection.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cygnet {

std::string Verdict::reason() const {
  if (!Cause)
    return Note.empty() ? "no rule matches, and the default is 'allow'" : Note;
  return Note + quote(Cause->Text) + " at " + Cause->place();
}

static Expected<std::vector<TextFile>> readAll(ArrayRef<std::string> Paths) {
  std::vector<TextFile> Files;
  for (const std::string &Path : Paths) {
    // Build systems often repeat a flag; its warnings should not repeat.
    if (any_of(Files, [&](const TextFile &File) {
          return normalPath(File.Name) == normalPath(Path);
        }))
      continue;
    if (Error Failure = TextFile::read(Path).moveInto(Files.emplace_back()))
      return Failure;
  }
  return Files;
}

Expected<std::unique_ptr<Selection>>
Selection::create(const Options &Settings) {
  std::vector<TextFile> Lists, Filters;
  if (Error Failure = readAll(Settings.Lists).moveInto(Lists))
    return Failure;
  if (Error Failure = readAll(Settings.ScorepFilters).moveInto(Filters))
    return Failure;
  return create(Settings, std::move(Lists), Filters);
}

Expected<std::unique_ptr<Selection>>
Selection::create(const Options &Settings, std::vector<TextFile> Lists,
                  ArrayRef<TextFile> ScorepFilters) {
  std::unique_ptr<Selection> Result(new Selection(Settings));
  auto Warn = [&](Finding New) { Result->warn(std::move(New)); };
  for (TextFile &List : Lists)
    if (Error Failure = Result->Rules.add(std::move(List), Warn))
      return Failure;
  for (const TextFile &Filter : ScorepFilters)
    if (Error Failure = Result->Scorep.add(Filter))
      return Failure;
  Result->Conflicts.checkRules(Result->Rules, Warn);
  Result->findDefaults();
  return Result;
}

/// To Clang, a `fun:` or `src:` rule in any section at all makes a list one of
/// things to allow. Hooks and counters do not do that to each other.
static bool turnsDefaultOff(const Rule &Entry, Section Where) {
  if (Entry.Precedence != Rank::Old)
    return false;
  return Where == Section::Hooks ? Entry.appliesTo(Where)
                                 : Entry.Sections != sectionBit(Section::Hooks);
}

void Selection::findDefaults() {
  for (size_t Index = 0; Index < Defaults.size(); ++Index) {
    auto Where = static_cast<Section>(Index);
    const Rule *Stated = nullptr, *Implied = nullptr;
    for (const Rule &Entry : Rules.rules()) {
      if (Entry.About == Subject::Default && Entry.appliesTo(Where) &&
          (!Stated || Entry.Precedence < Stated->Precedence))
        Stated = &Entry;
      if (!Implied && turnsDefaultOff(Entry, Where))
        Implied = &Entry;
    }
    if (Stated)
      Defaults[Index] = {Stated->action(), Stated, "no rule matches, so "};
    else if (Implied)
      Defaults[Index] = {Action::Forbid, Implied,
                         "no rule matches, and the default is 'forbid' because "
                         "of "};
  }
  HasRoots = any_of(Rules.rules(), [](const Rule &Entry) {
    return Entry.About == Subject::Root && Entry.appliesTo(Section::Hooks);
  });
}

/// The rule that Clang's precedence picks; the earliest one of equals.
static const Rule *strongest(ArrayRef<Match> All, Section Where) {
  const Rule *Best = nullptr;
  for (const Match &Found : All)
    if (Found.Cause->About != Subject::Root && Found.Cause->appliesTo(Where) &&
        (!Best || Found.Cause->Precedence < Best->Precedence))
      Best = Found.Cause;
  return Best;
}

Verdict Selection::decideByLists(const Identity &Function, Section Where) {
  auto Warn = [&](Finding New) { warn(std::move(New)); };
  Matches ByName = Rules.matchFunction(Function);
  if (hasRoots() && Where == Section::Hooks)
    for (const Match &Found : ByName)
      if (Found.Cause->About == Subject::Root && Found.Cause->appliesTo(Where))
        return {Action::Allow, Found.Cause, "", true, /*IsRoot=*/true};

  if (const Rule *Best = strongest(ByName, Where)) {
    Conflicts.checkMatches(
        ByName, Where, [&] { return displayName(Function); }, Warn);
    bool IsNamed = Best->action() == Action::Allow &&
                   any_of(ByName, [&](const Match &Found) {
                     return Found.IsExact && Found.Cause->appliesTo(Where) &&
                            Found.Cause->action() == Action::Allow;
                   });
    return {Best->action(), Best, "", IsNamed};
  }

  Matches ByFile;
  for (const std::string &File : Function.Files)
    append_range(ByFile, Rules.matchFile(File, Function.Directory));
  if (const Rule *Best = strongest(ByFile, Where)) {
    Conflicts.checkMatches(
        ByFile, Where, [&] { return Function.Files.back(); }, Warn);
    return {Best->action(), Best, ""};
  }
  if (const Rule *Best = strongest(
          Rules.matchFile(Function.MainFile, Function.Directory), Where))
    return {Best->action(), Best, "the main file matches "};
  return Defaults[static_cast<size_t>(Where)];
}

std::optional<std::string> Selection::findFilter(const Identity &Function,
                                                 Section Where) const {
  if (Settings.SkipSystemHeaders && Function.InSystemHeader)
    return "it is in a system header, and 'skip-system-headers' is on";
  if (Where != Section::Hooks)
    return std::nullopt;
  for (const std::string &Word : Settings.ExcludedFiles)
    for (StringRef File : Function.Files)
      if (File.contains(Word))
        return "its file has " + quote(Word) + " of 'exclude-file-list'";
  if (!Settings.ExcludedFunctions.empty()) {
    std::string Name = gccName(Function);
    for (const std::string &Word : Settings.ExcludedFunctions)
      if (StringRef(Name).contains(withoutSpareBlanks(Word)))
        return "its name has " + quote(Word) + " of 'exclude-function-list'";
  }
  return Scorep.empty() ? std::nullopt : Scorep.findExclusion(Function);
}

Verdict Selection::decide(const Identity &Function, Section Where) {
  Verdict Result;
  if (!Rules.rules().empty())
    Result = decideByLists(Function, Where);
  if (Result.isAllowed() && !Result.IsRoot)
    if (std::optional<std::string> Filter = findFilter(Function, Where))
      return {Action::Skip, nullptr, std::move(*Filter)};
  return Result;
}

bool Selection::needsNames() const {
  return Rules.hasNameRules() || !Settings.ExcludedFunctions.empty() ||
         !Scorep.empty();
}

void Selection::warn(Finding New) {
  if (Findings.size() <= MaxFindings)
    Findings.push_back(std::move(New));
  else
    ++Unreported;
}

std::vector<Finding> Selection::takeFindings() {
  if (Unreported) {
    Findings.back().Message =
        std::to_string(Unreported + 1) + " more warnings, from here on";
    Findings.back().Fix = "mend those above to see them";
  }
  Unreported = 0;
  return std::exchange(Findings, {});
}

} // namespace cygnet
