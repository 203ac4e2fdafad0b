//===- Conflicts.cpp - Exclusions that lose to an allow -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Conflicts.h"
#include "selection/Names.h"
#include "selection/PatternText.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

static bool isWinningAllow(const Rule &Entry) {
  return Entry.Precedence == Rank::Allow && Entry.About != Subject::Default;
}

/// A name that only a pattern at least as wide as \p Entry's matches.
static std::string typicalName(const Rule &Entry) {
  std::string Name;
  for (char C : withoutSpareBlanks(Entry.Pattern))
    Name += C == '*' ? std::string(8, '\1') : std::string(1, C);
  return Name;
}

static bool covers(const Rule &Wide, const Rule &Narrow) {
  PatternSet Set;
  bool IsNameGlob = Wide.About != Subject::Source && Wide.Kind == Syntax::Glob;
  consumeError(
      Set.add(IsNameGlob ? functionGlob(Wide.Pattern) : Wide.Pattern.str(),
              Wide.Kind, 0));
  bool Covered = false;
  Set.match(typicalName(Narrow), [&](unsigned, bool) { Covered = true; });
  return Covered;
}

static Finding describeConflict(const Rule &Exclusion, const Rule &Allow,
                                StringRef Name) {
  std::string Where = Allow.List == Exclusion.List
                          ? "on line " + std::to_string(Allow.Line)
                          : "at " + Allow.place();
  StringRef Prefix = Allow.About == Subject::Source ? "source:" : "function:";
  return Exclusion.finding(
      quote(Name) + " stays instrumented: 'allow' " + Where + " beats " +
          quote(ActionNames[static_cast<int>(Exclusion.action())]),
      "write " + quote((Prefix + Allow.Pattern).str()) + " " + Where +
          ", without '=allow', so that exclusions beat it" +
          (Exclusion.Precedence == Rank::Negated
               ? ", and " +
                     quote((Prefix + Exclusion.Pattern + "=forbid").str()) +
                     " here"
               : ""));
}

void ConflictFinder::checkRules(const RuleSet &Rules,
                                function_ref<void(Finding)> Warn) {
  if (none_of(Rules.rules(), isWinningAllow))
    return;
  for (const Rule &Exclusion : Rules.rules()) {
    if (Exclusion.action() == Action::Allow ||
        Exclusion.About == Subject::Default)
      continue;
    // An allow for some sections only may be meant as their exception.
    for (Match Found : Rules.matchText(typicalName(Exclusion), Exclusion.About))
      if (isWinningAllow(*Found.Cause) && Exclusion.Sections &&
          !(Exclusion.Sections & ~Found.Cause->Sections) &&
          Reported.insert(&Exclusion).second)
        Warn(describeConflict(Exclusion, *Found.Cause, Exclusion.Pattern));
  }
}

void ConflictFinder::checkMatches(ArrayRef<Match> All, Section Where,
                                  function_ref<std::string()> Name,
                                  function_ref<void(Finding)> Warn) {
  const Match *Allow = nullptr;
  for (const Match &Found : All)
    if (isWinningAllow(*Found.Cause) && Found.Cause->appliesTo(Where) &&
        (!Allow || Found.IsExact))
      Allow = &Found;
  if (!Allow)
    return;
  for (const Match &Found : All) {
    const Rule &Exclusion = *Found.Cause;
    if (Exclusion.action() == Action::Allow || !Exclusion.appliesTo(Where) ||
        (Allow->IsExact && !Found.IsExact) || Reported.contains(&Exclusion) ||
        Harmless.contains({&Exclusion, Allow->Cause}))
      continue;
    if ((Exclusion.Sections & ~Allow->Cause->Sections) ||
        covers(Exclusion, *Allow->Cause)) {
      Harmless.insert({&Exclusion, Allow->Cause});
      continue;
    }
    Reported.insert(&Exclusion);
    Warn(describeConflict(Exclusion, *Allow->Cause, Name()));
  }
}

} // namespace cygnet
