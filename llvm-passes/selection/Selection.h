//===- Selection.h - Whether a function is selected, and why --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Selection decides for hooks, PGO counters, probes and `cygnet check` alike,
// and can always say why. It depends on neither Clang nor the IR.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_SELECTION_H
#define CYGNET_SELECTION_SELECTION_H

#include "selection/Conflicts.h"
#include "selection/Filters.h"
#include "selection/ScorepFilter.h"
#include <array>
#include <memory>

namespace cygnet {

/// The lists' answer for one function. Under `function:io_*=skip`, `io_read`
/// has the Outcome Skip and that rule as its Cause, and reason() returns
/// `'function:io_*=skip' at app.list:3`.
struct Verdict {
  Action Outcome = Action::Allow;
  /// The deciding rule, if a rule decided.
  const Rule *Cause = nullptr;
  /// The text that reason() puts before the rule, or in place of it.
  std::string Note;
  /// A rule without wildcards allows this function.
  bool IsNamed = false;
  bool IsRoot = false;
  /// A `region:` rule names it, and no `root:` rule does.
  bool IsRegion = false;

  bool isAllowed() const { return Outcome == Action::Allow; }
  std::string reason() const;
};

class Selection {
public:
  /// Warnings past this many are counted, but not kept.
  static constexpr size_t MaxWarnings = 100;

  /// Reads the files that \p Filter names.
  static llvm::Expected<std::unique_ptr<Selection>>
  create(const Filters &Filter);
  /// Uses files that are already read, in place of those that \p Filter names.
  static llvm::Expected<std::unique_ptr<Selection>>
  create(const Filters &Filter, std::vector<TextFile> Lists,
         llvm::ArrayRef<TextFile> ScorepFilters);

  Verdict decide(const Identity &Function, Section Sec);

  /// Returns the verdict of the `call:` rules on \p Callee. Its Cause is null
  /// if no rule matches.
  Verdict decideCall(const Identity &Callee);

  /// Returns a list with just the `call:` rules that have this syntax.
  std::string callRules(Syntax Kind) const;

  /// These return whether decide() looks at names, and at parameters. Both are
  /// costly to work out.
  bool needsNames() const;
  bool needsParameters() const { return Rules.hasParameterRules(); }
  /// Whether only calls beneath context roots are to be collected.
  bool hasRoots() const { return HasRoots && !Filter.IgnoreRoots; }

  /// Whether some rule makes a function a root or a region.
  bool timesEntries() const { return TimesEntries && !Filter.IgnoreRoots; }

  RuleSet &rules() { return Rules; }
  const RuleSet &rules() const { return Rules; }

  /// Returns the warnings since the last call. decide() may add some.
  std::vector<ListWarning> takeWarnings();

private:
  explicit Selection(Filters Filter) : Filter(std::move(Filter)) {}

  void findDefaults();
  Verdict decideByLists(const Identity &Function, Section Sec);
  std::optional<std::string> findFilter(const Identity &Function, Section Sec);
  llvm::StringRef gccPath(llvm::StringRef File, const Identity &Function);
  void warn(ListWarning Warning);

  Filters Filter;
  RuleSet Rules;
  ScorepFilter Scorep;
  ConflictFinder Conflicts;
  llvm::StringMap<std::string> RealPaths;
  std::array<Verdict, std::size(SectionNames)> Defaults;
  bool HasRoots = false, TimesEntries = false;
  std::vector<ListWarning> Warnings;
  size_t Unreported = 0;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_SELECTION_H
