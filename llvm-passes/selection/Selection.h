//===- Selection.h - The one verdict --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Decides for hooks, PGO counters, probes and `cygnet check` alike, and can
// always say why. Knows neither Clang nor IR.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_SELECTION_H
#define CYGNET_SELECTION_SELECTION_H

#include "selection/Conflicts.h"
#include "selection/Options.h"
#include "selection/ScorepFilter.h"
#include <array>
#include <memory>

namespace cygnet {

struct Verdict {
  Action Outcome = Action::Allow;
  /// The deciding rule, if a rule decided.
  const Rule *Cause = nullptr;
  /// What decided, if that needs more words than the rule.
  std::string Note;
  /// A rule without wildcards allows this function.
  bool IsNamed = false;
  bool IsRoot = false;

  bool isAllowed() const { return Outcome == Action::Allow; }
  std::string reason() const;
};

class Selection {
public:
  /// Warnings past this many are counted, but not kept.
  static constexpr size_t MaxFindings = 100;

  /// Reads the files that \p Settings names.
  static llvm::Expected<std::unique_ptr<Selection>>
  create(const Options &Settings);
  /// The same, for files that are already read.
  static llvm::Expected<std::unique_ptr<Selection>>
  create(const Options &Settings, std::vector<TextFile> Lists,
         llvm::ArrayRef<TextFile> ScorepFilters);

  Verdict decide(const Identity &Function, Section Where);

  /// Whether decide() looks at names, and at parameters. Both are costly.
  bool needsNames() const;
  bool needsParameters() const { return Rules.hasParameterRules(); }
  /// Whether only calls beneath context roots are to be collected.
  bool hasRoots() const { return HasRoots && Settings.Profile; }

  RuleSet &rules() { return Rules; }
  const RuleSet &rules() const { return Rules; }

  /// The warnings since the last call. decide() may add some.
  std::vector<Finding> takeFindings();

private:
  explicit Selection(Options Settings) : Settings(std::move(Settings)) {}

  void findDefaults();
  Verdict decideByLists(const Identity &Function, Section Where);
  std::optional<std::string> findFilter(const Identity &Function,
                                        Section Where) const;
  void warn(Finding New);

  Options Settings;
  RuleSet Rules;
  ScorepFilter Scorep;
  ConflictFinder Conflicts;
  std::array<Verdict, std::size(SectionNames)> Defaults;
  bool HasRoots = false;
  std::vector<Finding> Findings;
  size_t Unreported = 0;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_SELECTION_H
