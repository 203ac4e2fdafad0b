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
/// In the order of the lists and their lines.
using Matches = llvm::SmallVector<Match, 4>;

class RuleSet {
public:
  /// Adds a list. The rules of earlier calls may move.
  llvm::Error add(TextFile List, llvm::function_ref<void(Finding)> Warn);

  llvm::ArrayRef<Rule> rules() const { return Rules; }
  const std::deque<TextFile> &lists() const { return Lists; }
  bool hasNameRules() const { return !ByName.empty(); }
  bool hasParameterRules() const { return HasParameterRules; }

  /// The function and root rules that match.
  Matches matchFunction(const Identity &Function);
  /// The source rules that match \p File, as spelled in \p Directory.
  const Matches &matchFile(llvm::StringRef File, llvm::StringRef Directory);
  /// The rules about \p About whose patterns match this very text.
  Matches matchText(llvm::StringRef Text, Subject About) const;

private:
  llvm::Error index(unsigned Id, PatternSet &Set, llvm::StringRef Pattern);
  Matches match(const PatternSet &Set, llvm::ArrayRef<Spelling> All) const;

  std::deque<TextFile> Lists;
  std::vector<std::string> ListFolders;
  std::vector<Rule> Rules;
  PatternSet ByName;
  PatternSet ByPath;
  /// ByName in lower case, made for the first Fortran function.
  std::optional<PatternSet> ByFortranName;
  bool HasParameterRules = false;
  llvm::StringMap<Matches> FileMatches;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_RULESET_H
