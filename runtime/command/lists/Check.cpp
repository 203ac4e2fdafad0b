//===- Check.cpp - Mistaken and dead rules --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "lists/Check.h"
#include "lists/BuildRecords.h"
#include "lists/NearMisses.h"
#include "selection/Selection.h"
#include "text/Formatting.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cygnet {

/// The rules that match none of \p Program. One that matches but never wins is
/// not dead: it is the engine that warns of those.
static std::vector<const Rule *> findDeadRules(RuleSet &Rules,
                                               ArrayRef<Identity> Program) {
  DenseSet<const Rule *> Alive;
  auto Mark = [&](ArrayRef<Match> All) {
    for (Match Found : All)
      Alive.insert(Found.Cause);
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
                              std::vector<Finding> &Findings) {
  NearMisses Near(Program);
  for (auto [Index, Entry] : enumerate(Dead)) {
    // Each search reads every name in the program.
    std::vector<std::string> Close;
    if (Index < Selection::MaxFindings)
      Close = Near.find(*Entry);
    std::string Fix = join(map_range(Close, quote), " or ");
    Findings.push_back(Entry->finding(
        quote(Entry->Pattern) + " matches no " +
            (Entry->About == Subject::Source ? "file" : "function") +
            " in the build",
        Fix.empty() ? "" : "did you mean " + Fix + "?"));
  }
}

static void printFinding(const Finding &Found, raw_ostream &OS) {
  auto Tag = [&](StringRef Text, raw_ostream::Colors Colour) -> raw_ostream & {
    return (OS.changeColor(Colour, /*Bold=*/true) << Text).resetColor();
  };
  OS << printable(Found.place()) << ": ";
  Tag("warning: ", raw_ostream::MAGENTA) << Found.Message << '\n';
  if (!Found.Fix.empty())
    Tag("note: ", raw_ostream::CYAN) << Found.Fix << '\n';
}

Expected<bool> checkList(const std::string &List, ArrayRef<std::string> Records,
                         raw_ostream &OS) {
  Options Settings;
  Settings.Lists = {List};
  std::unique_ptr<Selection> Engine;
  if (Error Failure = Selection::create(Settings).moveInto(Engine))
    return Failure;
  std::vector<Identity> Program;
  if (!Records.empty())
    if (Error Failure = readBuildRecords(Records).moveInto(Program))
      return Failure;

  // Some conflicts show only when a function meets both rules.
  for (const Identity &Function : Program)
    for (size_t Where = 0; Where < std::size(SectionNames); ++Where)
      Engine->decide(Function, static_cast<Section>(Where));
  std::vector<Finding> Findings = Engine->takeFindings();
  if (!Program.empty())
    describeDeadRules(findDeadRules(Engine->rules(), Program), Program,
                      Findings);

  stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return A.Line < B.Line;
  });
  for (const Finding &Found : Findings)
    printFinding(Found, OS);
  OS << printable(List) << ": " << counted(Findings.size(), "finding") << " in "
     << counted(Engine->rules().rules().size(), "rule");
  if (Program.empty())
    OS << "; name the build's optimisation records to find dead rules too\n";
  else
    OS << ", against " << counted(Program.size(), "function") << '\n';
  return Findings.empty();
}

} // namespace cygnet
