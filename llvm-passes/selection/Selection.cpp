//===- Selection.cpp - Whether a function is selected, and why ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Selection.h"
#include "selection/Names.h"
#include "selection/Paths.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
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

Expected<std::unique_ptr<Selection>> Selection::create(const Filters &Filter) {
  std::vector<TextFile> Lists, ScorepFilters;
  if (Error Failure = readAll(Filter.Lists).moveInto(Lists))
    return Failure;
  if (Error Failure = readAll(Filter.ScorepFilters).moveInto(ScorepFilters))
    return Failure;
  return create(Filter, std::move(Lists), ScorepFilters);
}

Expected<std::unique_ptr<Selection>>
Selection::create(const Filters &Filter, std::vector<TextFile> Lists,
                  ArrayRef<TextFile> ScorepFilters) {
  std::unique_ptr<Selection> Result(new Selection(Filter));
  auto Warn = [&](ListWarning Warning) { Result->warn(std::move(Warning)); };
  for (TextFile &List : Lists)
    if (Error Failure = Result->Rules.add(std::move(List), Warn))
      return Failure;
  for (const TextFile &File : ScorepFilters)
    if (Error Failure = Result->Scorep.add(File))
      return Failure;
  Result->Conflicts.checkRules(Result->Rules, Warn);
  Result->findDefaults();
  return Result;
}

/// In Clang, a `fun:` or `src:` rule in any section makes `forbid` the default
/// of every section. Cygnet keeps that among the counters' sections, but a rule
/// for hooks alone does not change the counters' default, nor the other way
/// round.
static bool turnsDefaultOff(const Rule &Entry, Section Sec) {
  if (Entry.Precedence != Rank::Old)
    return false;
  return Sec == Section::Hooks ? Entry.appliesTo(Sec)
                               : Entry.Sections != sectionBit(Section::Hooks);
}

void Selection::findDefaults() {
  for (size_t Index = 0; Index < Defaults.size(); ++Index) {
    auto Sec = static_cast<Section>(Index);
    const Rule *Stated = nullptr, *Implied = nullptr;
    for (const Rule &Entry : Rules.rules()) {
      if (Entry.About == Subject::Default && Entry.appliesTo(Sec) &&
          (!Stated || Entry.Precedence < Stated->Precedence))
        Stated = &Entry;
      if (!Implied && turnsDefaultOff(Entry, Sec))
        Implied = &Entry;
    }
    if (Stated)
      Defaults[Index] = {Stated->action(), Stated, "no rule matches, so "};
    else if (Implied)
      Defaults[Index] = {Action::Forbid, Implied,
                         "no rule matches, and the default is 'forbid' because "
                         "of "};
  }
  for (const Rule &Entry : Rules.rules())
    if (Entry.timesEntries() && Entry.appliesTo(Section::Hooks)) {
      TimesEntries = true;
      HasRoots |= Entry.About == Subject::Root;
    }
}

/// Returns the rule that Clang's precedence picks. Among rules of one rank, the
/// earliest wins.
static const Rule *strongest(ArrayRef<Match> Candidates, Section Sec) {
  const Rule *Best = nullptr;
  for (const Match &Candidate : Candidates)
    if (!Candidate.Cause->timesEntries() && Candidate.Cause->appliesTo(Sec) &&
        (!Best || Candidate.Cause->Precedence < Best->Precedence))
      Best = Candidate.Cause;
  return Best;
}

Verdict Selection::decideByLists(const Identity &Function, Section Sec) {
  auto Warn = [&](ListWarning Warning) { warn(std::move(Warning)); };
  Matches ByName = Rules.matchFunction(Function);
  if (timesEntries() && Sec == Section::Hooks)
    for (Subject About : {Subject::Root, Subject::Region})
      for (const Match &Candidate : ByName)
        if (Candidate.Cause->About == About && Candidate.Cause->appliesTo(Sec))
          return {Action::Allow,
                  Candidate.Cause,
                  "",
                  /*IsNamed=*/true,
                  About == Subject::Root,
                  About == Subject::Region};
  if (const Rule *Best = strongest(ByName, Sec)) {
    Conflicts.checkMatches(
        ByName, Sec, [&] { return displayName(Function); }, Warn);
    bool IsNamed = Best->action() == Action::Allow &&
                   any_of(ByName, [&](const Match &Candidate) {
                     return Candidate.IsExact &&
                            Candidate.Cause->appliesTo(Sec) &&
                            Candidate.Cause->action() == Action::Allow;
                   });
    return {Best->action(), Best, "", IsNamed};
  }

  Matches ByFile;
  for (const std::string &File : Function.Files)
    append_range(ByFile, Rules.matchFile(File, Function.Directory));
  if (const Rule *Best = strongest(ByFile, Sec)) {
    Conflicts.checkMatches(
        ByFile, Sec, [&] { return Function.Files.back(); }, Warn);
    return {Best->action(), Best, ""};
  }
  if (const Rule *Best = strongest(
          Rules.matchFile(Function.MainFile, Function.Directory), Sec))
    return {Best->action(), Best, "the main file matches "};
  return Defaults[static_cast<size_t>(Sec)];
}

/// GCC names a system header by its real path, where Clang reaches libstdc++ by
/// way of GCC's own folder and `..`.
StringRef Selection::gccPath(StringRef File, const Identity &Function) {
  if (!Function.InSystemHeader)
    return File;
  auto [Known, IsNew] = RealPaths.try_emplace(File);
  if (SmallString<256> Real; IsNew)
    Known->second =
        sys::fs::real_path(File, Real) ? normalPath(File) : std::string(Real);
  return Known->second;
}

std::optional<std::string> Selection::findFilter(const Identity &Function,
                                                 Section Sec) {
  if (Filter.SkipSystemHeaders && Function.InSystemHeader)
    return "it is in a system header, and 'skip-system-headers' is on";
  if (Sec != Section::Hooks)
    return std::nullopt;
  for (const std::string &Word : Filter.ExcludedFiles)
    for (StringRef File : Function.Files)
      if (File.contains(Word) || gccPath(File, Function).contains(Word))
        return "its file has " + quote(Word) + " of 'exclude-file-list'";
  if (!Filter.ExcludedFunctions.empty()) {
    std::string Name = gccName(Function);
    for (const std::string &Word : Filter.ExcludedFunctions)
      if (StringRef(Name).contains(withoutSpareBlanks(Word)))
        return "its name has " + quote(Word) + " of 'exclude-function-list'";
  }
  return Scorep.empty() ? std::nullopt : Scorep.findExclusion(Function);
}

Verdict Selection::decide(const Identity &Function, Section Sec) {
  Verdict Result;
  if (!Rules.rules().empty())
    Result = decideByLists(Function, Sec);
  if (Result.isAllowed() && !Result.IsRoot && !Result.IsRegion)
    if (std::optional<std::string> Exclusion = findFilter(Function, Sec))
      return {Action::Skip, nullptr, std::move(*Exclusion)};
  return Result;
}

Verdict Selection::decideCall(const Identity &Callee) {
  assert(Callee.IsCallee && "only call rules decide on calls");
  Matches ByName = Rules.matchFunction(Callee);
  // `call:*` is not meant for the helpers that the compiler calls.
  if (StringRef(displayName(Callee)).starts_with("__"))
    erase_if(ByName, [](const Match &Candidate) {
      return Candidate.Cause->action() == Action::Allow &&
             !Candidate.Cause->Pattern.starts_with("_");
    });
  const Rule *Best = strongest(ByName, Section::Hooks);
  return {Best ? Best->action() : Action::Skip, Best, ""};
}

std::string Selection::callRules(Syntax Kind) const {
  std::string List;
  for (const Rule &Entry : Rules.rules())
    if (Entry.About == Subject::Call && Entry.Kind == Kind &&
        Entry.appliesTo(Section::Hooks))
      List += Entry.Text.str() + "\n";
  bool NeedsVersion = Kind == Syntax::Regex && !List.empty();
  return NeedsVersion ? "#!special-case-list-v1\n" + List : List;
}

bool Selection::needsNames() const {
  return Rules.hasNameRules() || !Filter.ExcludedFunctions.empty() ||
         !Scorep.empty();
}

void Selection::warn(ListWarning Warning) {
  if (Warnings.size() <= MaxWarnings)
    Warnings.push_back(std::move(Warning));
  else
    ++Unreported;
}

std::vector<ListWarning> Selection::takeWarnings() {
  if (Unreported) {
    Warnings.back().Message =
        std::to_string(Unreported + 1) + " more warnings, from here on";
    Warnings.back().Fix = "mend those above to see them";
  }
  Unreported = 0;
  return std::exchange(Warnings, {});
}

} // namespace cygnet
