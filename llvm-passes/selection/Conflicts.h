//===- Conflicts.h - Exclusions that lose to an allow ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// In Clang's precedence `=allow` beats every exclusion, whatever their order.
// That is wanted when a narrow `=allow` rule makes an exception to a wide
// exclusion, and a surprise otherwise.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SELECTION_CONFLICTS_H
#define CYGNET_SELECTION_CONFLICTS_H

#include "selection/RuleSet.h"
#include "llvm/ADT/DenseSet.h"

namespace cygnet {

/// Warns once of each exclusion that has no effect. For example,
/// `function:io_write=skip` loses to `function:io_*=allow`.
class ConflictFinder {
public:
  /// Warns of each exclusion whose whole pattern an `=allow` rule covers.
  void checkRules(const RuleSet &Rules,
                  llvm::function_ref<void(ListWarning)> Warn);

  /// Finds the exclusions that lose among \p Candidates, which are the rules
  /// that match the function or file called \p Name.
  void checkMatches(llvm::ArrayRef<Match> Candidates, Section Sec,
                    llvm::function_ref<std::string()> Name,
                    llvm::function_ref<void(ListWarning)> Warn);

private:
  llvm::DenseSet<const Rule *> Reported;
  /// The pairs of an exclusion and an allow that are a deliberate exception.
  llvm::DenseSet<std::pair<const Rule *, const Rule *>> Harmless;
};

} // namespace cygnet

#endif // CYGNET_SELECTION_CONFLICTS_H
