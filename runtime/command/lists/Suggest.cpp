//===- Suggest.cpp - A list that meets an overhead budget -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Suggest.h"
#include "lists/Budget.h"
#include "lists/SkipRules.h"
#include "notes/Caveats.h"
#include "notes/Method.h"
#include "selection/Paths.h"
#include "selection/Selection.h"
#include "text/ShortNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace cygnet {

namespace {
class Suggester {
public:
  Suggester(const Profile &Run, const SuggestOptions &Request)
      : Run(Run), Request(Request), Costs(measureCosts(Run)),
        CostNs(Request.CostNs.value_or(Costs.ProbeNs)),
        Busy(Run.workingTime(Run.outsideWaits())),
        Candidates(findCandidates(Run, /*AreCallsAlike=*/Request.CostNs ||
                                           !Costs.IsProbeMeasured)),
        Exponent(Request.CostNs || !Costs.IsProbeMeasured ? 1 : 0.6) {
    for (Candidate &Function : Candidates) {
      if (Function.IsAllMutexes && !Request.CostNs)
        Function.WeightedCalls *= MutexProbeNs / CostNs;
      AllCalls += Function.WeightedCalls;
    }
  }

  Error obey(TextFile List);
  void choose();
  Suggestion write() const;

private:
  bool nameSkipped();
  double overhead(double WeightedCalls) const {
    return WeightedCalls * CostNs / Costs.PlainNs;
  }
  /// Returns the overhead of a build that has only these calls left.
  double overheadOfRest(double WeightedCalls) const {
    return overhead(AllCalls) * std::pow(WeightedCalls / AllCalls, Exponent);
  }
  bool isSampled() const {
    return !Request.ForHooks && Run.has(Metric::CpuNs) && Busy.Samples;
  }
  /// Returns the overhead that no list removes.
  double fixedOverhead() const {
    return isSampled() ? Costs.Sampling + Costs.Interception : 0;
  }
  /// Returns the part of the budget that is left for probes. A longer run makes
  /// sampling cheaper, so probes keep a quarter.
  double budgetOfProbes() const {
    return std::max(Request.Overhead - fixedOverhead(), Request.Overhead / 4);
  }
  std::string describe(uint64_t Calls, double WeightedCalls,
                       uint64_t TotalNs) const;
  void writeHeading(double Before, double After, raw_ostream &OS) const;

  struct Line {
    uint64_t Calls = 0, TotalNs = 0;
    double WeightedCalls = 0;
    std::string Label;
  };

  const Profile &Run;
  const SuggestOptions &Request;
  RunCosts Costs;
  double CostNs;
  SampledTime Busy;
  std::vector<Candidate> Candidates;
  /// The probes that a list keeps run seldom, and so find less in the caches
  /// than the measured mean does. In interpreters, parsers and databases, a
  /// tenth of the calls costs about a quarter of the time.
  double Exponent;
  /// The sum of all WeightedCalls, which is never 0.
  double AllCalls = 1e-9;
  std::string BaseText;
  Syntax Kind = Syntax::Glob;
  /// The lines of the list, by rule. Overloads and instances of a template can
  /// share a rule.
  std::map<std::string, Line> Lines;
};
} // namespace

Error Suggester::obey(TextFile List) {
  BaseText = StringRef(List.Text).rtrim().str() + "\n\n";
  // Append a dummy rule, whose parsed Kind shows whether new rules will be read
  // as globs or as regular expressions.
  List.Text = BaseText + "[clang]\nfunction:a\n";
  auto Base = Selection::create(Filters(), {std::move(List)}, {});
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
  for (Candidate &Function : Candidates) {
    Function.Names.Directory = Directory;
    bool IsCallee = Function.Names.IsCallee;
    Verdict Listed = IsCallee ? (*Base)->decideCall(Function.Names)
                              : (*Base)->decide(Function.Names, Section::Hooks);
    bool ByName = Listed.Cause && Listed.Note.empty() &&
                  (IsCallee || Listed.Cause->About == Subject::Function);
    if (Listed.IsRoot)
      Function.Pinned = "a context root";
    else if (ByName && Listed.Cause->Precedence == Rank::Allow)
      Function.Pinned = "'=allow' on line " + utostr(Listed.Cause->Line) +
                        " beats any 'skip'";
    Function.IsExcluded =
        !Listed.isAllowed() && (ByName || (!AllowsFiles && !IsCallee));
    if (Function.IsAllMutexes)
      for (const std::string &Symbol : Function.Names.Symbols) {
        Identity One = Function.Names;
        One.Symbols = {Symbol};
        Verdict OfOne = (*Base)->decideCall(One);
        Function.IsExcluded &= OfOne.Cause && !OfOne.isAllowed();
      }
  }
  return Error::success();
}

/// Finds a rule for each skipped function. If no rule can name one without
/// naming a function that stays, pins it and returns false.
bool Suggester::nameSkipped() {
  SkipRules Rules(Kind);
  for (const Candidate &Function : Candidates)
    if (!Function.IsSkipped && !Function.IsExcluded)
      Rules.spare(Function.Names);
  Lines.clear();
  bool AllNamed = true;
  for (Candidate &Function : Candidates) {
    if (!Function.IsSkipped)
      continue;
    std::string Rule = Function.IsAllMutexes ? Rules.ruleForMutexes()
                                             : Rules.ruleFor(Function.Names);
    if (Rule.empty()) {
      Function.Pinned = "no rule names it without naming a function that stays";
      AllNamed = false;
    }
    Line &Entry = Lines[Rule];
    addTo(Entry.Calls, Function.Calls);
    Entry.WeightedCalls += Function.WeightedCalls;
    addTo(Entry.TotalNs, Function.TotalNs);
    // A rule that is hard to read gets a readable name in its comment.
    if (StringRef(Rule).starts_with("function:_Z") || Function.IsAllMutexes)
      Entry.Label = shortLabel(Function.Label) + ": ";
  }
  return AllNamed;
}

void Suggester::choose() {
  double Share = budgetOfProbes() / overhead(AllCalls);
  do
    fitBudget(Candidates, AllCalls * std::pow(Share, 1 / Exponent),
              Run.total().wall());
  while (!nameSkipped());
}

static std::string showOverhead(double Fraction) {
  if (Fraction > 0 && Fraction < 0.0001)
    return "under 0.01%";
  return formatv(Fraction < 0.01 ? "{0:f2}%" : "{0:f1}%", 100 * Fraction);
}

std::string Suggester::describe(uint64_t Calls, double WeightedCalls,
                                uint64_t TotalNs) const {
  uint64_t EachNs = TotalNs / std::max<uint64_t>(Calls, 1);
  return counted(Calls, "call") + " cost " +
         showOverhead(overhead(WeightedCalls)) + "; they take " +
         (EachNs ? showNs(EachNs) : "under 1ns") + " each";
}

void Suggester::writeHeading(double Before, double After,
                             raw_ostream &OS) const {
  OS << "# Suggested by cygnet for " << headline(Run) << ".\n"
     << "# Predicted overhead: " << showOverhead(After) << ", down from "
     << showOverhead(Before) << ". The budget is "
     << showOverhead(Request.Overhead) << ".\n"
     << "# Probes cost " << llvm::format("%.3g", CostNs) << " ns a call"
     << (Request.CostNs          ? ""
         : Costs.IsProbeMeasured ? " as measured"
                                 : " as assumed")
     << ", against " << showNs(Costs.PlainNs)
     << (Run.has(Metric::CpuNs) ? " of CPU time" : "")
     << " without probes and waits.\n";
  if (isSampled())
    OS << "# The prediction includes " << showOverhead(Costs.Sampling)
       << " for sampling, which costs less in a longer run, and nothing with "
          "CYGNET_TIME=off.\n";
  if (isSampled() && Costs.Interception >= Request.Overhead / 20)
    OS << "# It includes " << showOverhead(Costs.Interception)
       << " for intercepting allocations, which no list removes.\n";
  if (budgetOfProbes() > Request.Overhead - fixedOverhead())
    OS << "# That leaves little or nothing of the budget, so the probes get a "
          "quarter of it.\n";
  if (!Request.ForHooks)
    OS << "# A skipped function loses its count, but keeps its time and its "
          "callees.\n";
  else
    OS << "# The calls were counted after inlining, so this list suits\n"
          "# -finstrument-functions-after-inlining. Plain "
          "-finstrument-functions\n"
          "# also hooks inlined calls, and costs more than predicted.\n";
  if (Busy.Samples < FewSamples)
    OS << "# Note: The run has too few samples for a good prediction.\n";
  for (const Caveat &Noted : caveats(Run))
    OS << "# Note: " << Noted.Sentence << '\n';
}

Suggestion Suggester::write() const {
  double CallsBefore = 0, CallsAfter = 0;
  for (const Candidate &Function : Candidates)
    if (!Function.IsExcluded) {
      CallsBefore += Function.WeightedCalls;
      CallsAfter += Function.IsSkipped ? 0 : Function.WeightedCalls;
    }
  double Before = fixedOverhead() + overheadOfRest(CallsBefore);
  double After = fixedOverhead() + overheadOfRest(CallsAfter);
  Suggestion Result{BaseText, ""};
  if (overheadOfRest(CallsAfter) > budgetOfProbes())
    Result.Warning = "the budget of " + showOverhead(Request.Overhead) +
                     " cannot be met: the functions that must stay" +
                     (isSampled() ? ", and sampling," : "") + " cost " +
                     showOverhead(After);
  raw_string_ostream OS(Result.List);
  writeHeading(Before, After, OS);
  if (!Result.Warning.empty())
    OS << "# Warning: " << Result.Warning << ".\n";

  OS << "[hooks]\n";
  std::vector<std::pair<std::string, Line>> Sorted(Lines.begin(), Lines.end());
  stable_sort(Sorted, [](const auto &A, const auto &B) {
    return A.second.WeightedCalls > B.second.WeightedCalls;
  });
  for (const auto &[Rule, Entry] : Sorted)
    OS << Rule << " # " << Entry.Label
       << describe(Entry.Calls, Entry.WeightedCalls, Entry.TotalNs) << '\n';
  if (Sorted.empty())
    OS << "# Nothing to skip.\n";

  // List only the pinned functions that cost enough for a reader to wonder why
  // they stay.
  for (const Candidate &Function : Candidates)
    if (!Function.Pinned.empty() && !Function.IsExcluded &&
        overhead(Function.WeightedCalls) >= Request.Overhead / 20)
      OS << "# Kept: " << shortLabel(Function.Label) << ", " << Function.Pinned
         << ": "
         << describe(Function.Calls, Function.WeightedCalls, Function.TotalNs)
         << '\n';
  return Result;
}

Expected<Suggestion> suggestList(const Profile &Run,
                                 const SuggestOptions &Request) {
  Suggester Chooser(Run, Request);
  if (!Request.BaseList.empty()) {
    Expected<TextFile> List = TextFile::read(Request.BaseList);
    if (Error Failure =
            List ? Chooser.obey(std::move(*List)) : List.takeError())
      return Failure;
  }
  Chooser.choose();
  return Chooser.write();
}

} // namespace cygnet
