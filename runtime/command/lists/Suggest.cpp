//===- Suggest.cpp - A list that meets an overhead budget -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Suggest.h"
#include "lists/Budget.h"
#include "lists/SkipRules.h"
#include "profile/Caveats.h"
#include "profile/Labels.h"
#include "profile/Words.h"
#include "selection/Paths.h"
#include "selection/Selection.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cygnet {

namespace {
class Suggester {
public:
  Suggester(const Profile &Run, const SuggestOptions &Settings)
      : Run(Run), Settings(Settings), All(findCandidates(Run)),
        PlainNs(plainTimeNs(Run)) {}

  Error obey(TextFile List);
  void choose();
  Suggestion write() const;

private:
  bool nameSkipped();
  double overhead(double Calls) const {
    return Calls * Settings.CostNs / PlainNs;
  }
  std::string describe(const Figures &Of) const;
  void writeHeading(double Before, double After, raw_ostream &OS) const;

  struct Line : Figures {
    std::string Label;
  };

  const Profile &Run;
  const SuggestOptions &Settings;
  std::vector<Candidate> All;
  double PlainNs;
  std::string BaseText;
  Syntax Kind = Syntax::Glob;
  /// By rule: overloads and instances of a template can share one.
  std::map<std::string, Line> Lines;
};
} // namespace

Error Suggester::obey(TextFile List) {
  BaseText = StringRef(List.Text).rtrim().str() + "\n\n";
  // A rule that changes nothing shows what syntax new rules will be read in.
  List.Text = BaseText + "[clang]\nfunction:a\n";
  Options Engine;
  Engine.Profile = true;
  auto Base = Selection::create(Engine, {std::move(List)}, {});
  if (!Base)
    return Base.takeError();
  ArrayRef<Rule> Rules = (*Base)->rules().rules();
  Kind = Rules.back().Kind;
  // A profile does not say which main file a header's function was compiled
  // in, so a rule about files may select what seems left out.
  bool AllowsFiles = any_of(Rules, [](const Rule &Entry) {
    return Entry.About == Subject::Source && Entry.action() == Action::Allow;
  });

  std::string Directory = currentDirectory();
  for (Candidate &One : All) {
    One.Function.Directory = Directory;
    Verdict Now = (*Base)->decide(One.Function, Section::Hooks);
    bool ByName =
        Now.Cause && Now.Cause->About == Subject::Function && Now.Note.empty();
    if (Now.IsRoot)
      One.Pinned = "a context root";
    else if (ByName && Now.Cause->Precedence == Rank::Allow)
      One.Pinned =
          "'=allow' on line " + utostr(Now.Cause->Line) + " beats any 'skip'";
    One.IsExcluded = !Now.isAllowed() && (ByName || !AllowsFiles);
  }
  return Error::success();
}

/// Finds the rules. Fails, and pins it, if a function cannot be named alone.
bool Suggester::nameSkipped() {
  SkipRules Rules(Kind);
  for (const Candidate &One : All)
    if (!One.IsSkipped && !One.IsExcluded)
      Rules.spare(One.Function);
  Lines.clear();
  bool AllNamed = true;
  for (Candidate &One : All) {
    if (!One.IsSkipped)
      continue;
    std::string Rule = Rules.ruleFor(One.Function);
    if (Rule.empty()) {
      One.Pinned = "no rule names it without naming a function that stays";
      AllNamed = false;
    }
    Line &Entry = Lines[Rule];
    Entry += One;
    // A symbol needs its name beside it.
    if (StringRef(Rule).starts_with("function:_Z"))
      Entry.Label = shortLabel(One.Label) + ": ";
  }
  return AllNamed;
}

void Suggester::choose() {
  do
    fitBudget(All, Settings.Overhead * PlainNs / Settings.CostNs);
  while (!nameSkipped());
}

static std::string showOverhead(double Fraction) {
  if (Fraction > 0 && Fraction < 0.0001)
    return "under 0.01%";
  return formatv(Fraction < 0.01 ? "{0:f2}%" : "{0:f1}%", 100 * Fraction);
}

std::string Suggester::describe(const Figures &Of) const {
  return counted(Of.Calls, "call") + " cost " +
         showOverhead(overhead(Of.Calls)) + "; " +
         showShare(Of.Self.Ns, Run.userTime().Ns) + " of self time";
}

void Suggester::writeHeading(double Before, double After,
                             raw_ostream &OS) const {
  OS << "# Suggested by cygnet for " << headline(Run) << ".\n"
     << "# Predicted overhead: " << showOverhead(After) << ", down from "
     << showOverhead(Before) << ". The budget is "
     << showOverhead(Settings.Overhead) << ".\n"
     << "# That is " << llvm::format("%g", Settings.CostNs)
     << " ns a call, against " << showNs(PlainNs)
     << " in the program's own code.\n"
     << "# A skipped function's time goes to its caller; its callees stay.\n";
  if (Settings.ForHooks)
    OS << "# The calls were counted after inlining, so this list suits\n"
          "# -finstrument-functions-after-inlining. Plain "
          "-finstrument-functions\n"
          "# also hooks inlined calls, and costs more than predicted.\n";
  if (Run.userTime().Samples < FewSamples)
    OS << "# Note: The run has too few samples for a good prediction.\n";
  for (const std::string &Caveat : caveats(Run))
    OS << "# Note: " << Caveat << '\n';
}

Suggestion Suggester::write() const {
  double Before = 0, After = 0;
  for (const Candidate &One : All) {
    Before += One.IsExcluded ? 0 : overhead(One.Calls);
    After += One.IsExcluded || One.IsSkipped ? 0 : overhead(One.Calls);
  }
  Suggestion Result{BaseText, ""};
  if (After > Settings.Overhead)
    Result.Warning = "the budget of " + showOverhead(Settings.Overhead) +
                     " cannot be met: the functions that must stay cost " +
                     showOverhead(After);
  raw_string_ostream OS(Result.List);
  writeHeading(Before, After, OS);
  if (!Result.Warning.empty())
    OS << "# Warning: " << Result.Warning << ".\n";

  OS << "[hooks]\n";
  std::vector<std::pair<std::string, Line>> Sorted(Lines.begin(), Lines.end());
  stable_sort(Sorted, [](const auto &A, const auto &B) {
    return A.second.Calls > B.second.Calls;
  });
  for (const auto &[Rule, Entry] : Sorted)
    OS << Rule << " # " << Entry.Label << describe(Entry) << '\n';
  if (Sorted.empty())
    OS << "# Nothing to skip.\n";

  // Explain only those whose cost makes one wonder.
  for (const Candidate &One : All)
    if (!One.Pinned.empty() && !One.IsExcluded &&
        overhead(One.Calls) >= Settings.Overhead / 20)
      OS << "# Kept: " << shortLabel(One.Label) << ", " << One.Pinned << ": "
         << describe(One) << '\n';
  return Result;
}

Expected<Suggestion> suggestList(const Profile &Run,
                                 const SuggestOptions &Settings) {
  Suggester Plan(Run, Settings);
  if (!Settings.BaseList.empty()) {
    Expected<TextFile> List = TextFile::read(Settings.BaseList);
    if (Error Failure = List ? Plan.obey(std::move(*List)) : List.takeError())
      return Failure;
  }
  Plan.choose();
  return Plan.write();
}

} // namespace cygnet
