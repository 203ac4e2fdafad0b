//===- Conflicts.cpp - Exclusions that lose to an allow -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Conflicts.h"
#include "selection/Names.h"
#include "selection/PatternText.h"
#include "selection/Quote.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cygnet {

static bool isWinningAllow(const Rule &Entry) {
  return Entry.Precedence == Rank::Allow && Entry.About != Subject::Default;
}

/// Returns a name that a pattern matches only if it is at least as wide as that
/// of \p Entry. Each `*` becomes a run of bytes that no real pattern spells
/// out.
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

static ListWarning describeConflict(const Rule &Exclusion, const Rule &Allow,
                                    StringRef Name) {
  std::string AllowPlace = Allow.List == Exclusion.List
                               ? "on line " + std::to_string(Allow.Line)
                               : "at " + Allow.place();
  StringRef Prefix = Allow.About == Subject::Source ? "source:" : "function:";
  if (Allow.About == Subject::Call)
    Prefix = "call:";
  return Exclusion.warning(
      quote(Name) + " stays instrumented: 'allow' " + AllowPlace + " beats " +
          quote(actionName(Exclusion.action())),
      "write " + quote((Prefix + Allow.Pattern).str()) + " " + AllowPlace +
          ", without '=allow', so that exclusions beat it" +
          (Exclusion.Precedence == Rank::Negated
               ? ", and " +
                     quote((Prefix + Exclusion.Pattern + "=forbid").str()) +
                     " here"
               : ""));
}

void ConflictFinder::checkRules(const RuleSet &Rules,
                                function_ref<void(ListWarning)> Warn) {
  if (none_of(Rules.rules(), isWinningAllow))
    return;
  for (const Rule &Exclusion : Rules.rules()) {
    if (Exclusion.action() == Action::Allow ||
        Exclusion.About == Subject::Default)
      continue;
    // An allow that covers fewer sections than the exclusion may be meant as
    // an exception for those sections.
    for (Match Candidate :
         Rules.matchText(typicalName(Exclusion), Exclusion.About))
      if (isWinningAllow(*Candidate.Cause) && Exclusion.Sections &&
          !(Exclusion.Sections & ~Candidate.Cause->Sections) &&
          Reported.insert(&Exclusion).second)
        Warn(describeConflict(Exclusion, *Candidate.Cause, Exclusion.Pattern));
  }
}

void ConflictFinder::checkMatches(ArrayRef<Match> Candidates, Section Sec,
                                  function_ref<std::string()> Name,
                                  function_ref<void(ListWarning)> Warn) {
  const Match *Allow = nullptr;
  for (const Match &Candidate : Candidates)
    if (isWinningAllow(*Candidate.Cause) && Candidate.Cause->appliesTo(Sec) &&
        (!Allow || Candidate.IsExact))
      Allow = &Candidate;
  if (!Allow)
    return;
  for (const Match &Candidate : Candidates) {
    const Rule &Exclusion = *Candidate.Cause;
    if (Exclusion.action() == Action::Allow || !Exclusion.appliesTo(Sec) ||
        (Allow->IsExact && !Candidate.IsExact) ||
        Reported.contains(&Exclusion) ||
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
