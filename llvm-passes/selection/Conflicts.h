//===- Conflicts.h - Exclusions that lose to an allow ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// In Clang's precedence `=allow` beats every exclusion, whatever their order.
// That is wanted when a narrow allow makes an exception to a wide exclusion,
// and a surprise otherwise.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_CONFLICTS_H
#define CYGNET_SELECTION_CONFLICTS_H

#include "selection/RuleSet.h"
#include "llvm/ADT/DenseSet.h"

namespace cygnet {

/// Warns of each exclusion once.
class ConflictFinder {
public:
  /// Finds the exclusions that lie wholly inside an allow.
  void checkRules(const RuleSet &Rules, llvm::function_ref<void(Finding)> Warn);

  /// Finds those that lose among \p All, the rules that match \p Name.
  void checkMatches(llvm::ArrayRef<Match> All, Section Where,
                    llvm::function_ref<std::string()> Name,
                    llvm::function_ref<void(Finding)> Warn);

private:
  llvm::DenseSet<const Rule *> Reported;
  llvm::DenseSet<std::pair<const Rule *, const Rule *>> Harmless;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_CONFLICTS_H
