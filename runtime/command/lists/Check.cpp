//===- Check.cpp - Mistaken and dead rules --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Check.h"
#include "lists/BuildRecords.h"
#include "lists/NearMisses.h"
#include "selection/Quote.h"
#include "selection/Selection.h"
#include "text/Formatting.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// Returns the rules that match no function of \p Program. A rule that matches
/// but never wins is not dead, and Selection warns of it.
static std::vector<const Rule *> findDeadRules(RuleSet &Rules,
                                               ArrayRef<Identity> Program) {
  DenseSet<const Rule *> Alive;
  auto Mark = [&](ArrayRef<Match> Candidates) {
    for (Match Candidate : Candidates)
      Alive.insert(Candidate.Cause);
  };
  for (const Identity &Function : Program) {
    Mark(Rules.matchFunction(Function));
    for (const std::string &File : Function.Files)
      Mark(Rules.matchFile(File, Function.Directory));
    if (!Function.MainFile.empty())
      Mark(Rules.matchFile(Function.MainFile, Function.Directory));
  }
  std::vector<const Rule *> Dead;
  for (const Rule &Entry : Rules.rules())
    if (Entry.About != Subject::Default && !Alive.contains(&Entry))
      Dead.push_back(&Entry);
  return Dead;
}

static void describeDeadRules(ArrayRef<const Rule *> Dead,
                              ArrayRef<Identity> Program,
                              std::vector<ListWarning> &Warnings) {
  std::vector<Identity> Functions, Callees;
  for (const Identity &Function : Program)
    (Function.IsCallee ? Callees : Functions).push_back(Function);
  NearMisses NearFunctions(Functions), NearCallees(Callees);
  for (auto [Index, Entry] : enumerate(Dead)) {
    // Each search reads every name in the program, so only the first dead rules
    // get suggestions.
    std::vector<std::string> Suggestions;
    bool IsCall = Entry->About == Subject::Call;
    if (Index < Selection::MaxWarnings)
      Suggestions = (IsCall ? NearCallees : NearFunctions).find(*Entry);
    std::string Fix = join(map_range(Suggestions, quote), " or ");
    Warnings.push_back(Entry->warning(
        quote(Entry->Pattern) + " matches no " +
            (Entry->About == Subject::Source ? "file" : "function") +
            (IsCall ? " that the build calls in another file"
                    : " in the build"),
        Fix.empty() ? "" : "did you mean " + Fix + "?"));
  }
}

static void printWarning(const ListWarning &Warning, raw_ostream &OS) {
  auto Tag = [&](StringRef Text, raw_ostream::Colors Colour) -> raw_ostream & {
    return (OS.changeColor(Colour, /*Bold=*/true) << Text).resetColor();
  };
  OS << printable(Warning.place()) << ": ";
  Tag("warning: ", raw_ostream::MAGENTA) << Warning.Message << '\n';
  if (!Warning.Fix.empty())
    Tag("note: ", raw_ostream::CYAN) << Warning.Fix << '\n';
}

Expected<bool> checkList(const std::string &List, ArrayRef<std::string> Records,
                         raw_ostream &OS) {
  Filters Filter;
  Filter.Lists = {List};
  // A root would hide the conflicts between other rules for its function.
  Filter.IgnoreRoots = true;
  std::unique_ptr<Selection> Lists;
  if (Error Failure = Selection::create(Filter).moveInto(Lists))
    return Failure;
  std::vector<Identity> Program;
  if (!Records.empty())
    if (Error Failure = readBuildRecords(Records).moveInto(Program))
      return Failure;

  // Some conflicts show only when a function meets both rules.
  for (const Identity &Function : Program)
    for (size_t Index = 0;
         !Function.IsCallee && Index < std::size(SectionNames); ++Index)
      Lists->decide(Function, static_cast<Section>(Index));
  std::vector<ListWarning> Warnings = Lists->takeWarnings();
  if (!Program.empty())
    describeDeadRules(findDeadRules(Lists->rules(), Program), Program,
                      Warnings);

  stable_sort(Warnings, [](const ListWarning &A, const ListWarning &B) {
    return A.Line < B.Line;
  });
  for (const ListWarning &Warning : Warnings)
    printWarning(Warning, OS);
  OS << printable(List) << ": " << counted(Warnings.size(), "finding") << " in "
     << counted(Lists->rules().rules().size(), "rule");
  if (Program.empty())
    OS << "; name the build's optimisation records to find dead rules too\n";
  else
    OS << ", against "
       << counted(Program.size() -
                      count_if(Program, std::mem_fn(&Identity::IsCallee)),
                  "function")
       << '\n';
  return Warnings.empty();
}

} // namespace cygnet
