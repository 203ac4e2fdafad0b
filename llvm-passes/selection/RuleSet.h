//===- RuleSet.h - All lists of a compile, indexed ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Answers which rules match a function. Selection decides which of them wins.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_RULESET_H
#define CYGNET_SELECTION_RULESET_H

#include "selection/Identity.h"
#include "selection/Rule.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace cygnet {

struct Match {
  const Rule *Cause;
  /// The rule has no wildcards.
  bool IsExact;
};
/// Matches are in the order of the lists and their lines.
using Matches = llvm::SmallVector<Match, 4>;

/// Rules are kept in one array, and a rule's index is its id in the pattern
/// sets. After `fun:main`, `src:io/*` and `root:serve`, ByName has the ids 0
/// and 2, and ByPath has the id 1.
class RuleSet {
public:
  /// Adds a list. Pointers to the rules of earlier lists may become invalid.
  llvm::Error add(TextFile List, llvm::function_ref<void(ListWarning)> Warn);

  llvm::ArrayRef<Rule> rules() const { return Rules; }
  const std::deque<TextFile> &lists() const { return Lists; }
  bool hasNameRules() const { return !ByName.empty(); }
  bool hasParameterRules() const { return HasParameterRules; }

  /// Returns the function and root rules that match \p Function or, if it is a
  /// callee, the call rules.
  Matches matchFunction(const Identity &Function);
  /// Returns the source rules that match \p File, as spelled in \p Directory.
  const Matches &matchFile(llvm::StringRef File, llvm::StringRef Directory);
  /// Returns the rules about \p About whose patterns match this very text.
  Matches matchText(llvm::StringRef Text, Subject About) const;

private:
  llvm::Error index(unsigned Id, PatternSet &Set, llvm::StringRef Pattern);
  Matches match(const PatternSet &Set, llvm::ArrayRef<Spelling> Candidates,
                bool IsCallee = false) const;

  std::deque<TextFile> Lists;
  std::vector<std::string> ListFolders;
  std::vector<Rule> Rules;
  PatternSet ByName;
  PatternSet ByPath;
  /// ByName in lower case, made for the first Fortran function.
  std::optional<PatternSet> ByFortranName;
  bool HasParameterRules = false;
  /// Caches matchFile, since many functions share a file.
  llvm::StringMap<Matches> FileMatches;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_RULESET_H
