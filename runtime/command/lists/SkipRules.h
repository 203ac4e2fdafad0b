//===- SkipRules.h - Rules that mean one function only --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_SKIPRULES_H
#define CYGNET_COMMAND_LISTS_SKIPRULES_H

#include "selection/Identity.h"
#include "selection/PatternSet.h"
#include "llvm/ADT/StringSet.h"

namespace cygnet {

class SkipRules {
public:
  /// \p Kind is the syntax of the list that the rules will be part of.
  explicit SkipRules(Syntax Kind) : Kind(Kind) {}

  /// Makes sure that no rule from ruleFor matches \p Function.
  void spare(const Identity &Function);

  /// Returns the most readable `function:NAME=skip` that matches \p Function
  /// and causes no warning. Returns an empty string if there is none.
  std::string ruleFor(const Identity &Function) const;

  /// Returns the rule that skips all functions that take or release a mutex or
  /// a read-write lock.
  std::string ruleForMutexes() const;

private:
  bool readsBack(llvm::StringRef Rule, const Identity &Function) const;

  Syntax Kind;
  llvm::StringSet<> Spared;
  /// In lower case, since Fortran names match rules in any case.
  llvm::StringSet<> SparedFortran;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_SKIPRULES_H
