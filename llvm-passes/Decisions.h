//===- Decisions.h - A verdict for each function of a module --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Joins what the lists select with what is safe and what the user wrote.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_DECISIONS_H
#define CYGNET_DECISIONS_H

#include "placement/Frontend.h"
#include "placement/Outlined.h"
#include "placement/Safety.h"
#include "selection/Selection.h"

namespace cygnet {

struct Decision {
  llvm::Function *F;
  /// For a generated function, those of the function it came from.
  SourceFacts Facts;
  std::optional<format::SiteKind> Region;
  /// For hooks and probes.
  Verdict Choice;

  bool isSelected() const { return Choice.isAllowed(); }
  void reject(std::string Reason) {
    Choice = {Action::Skip, nullptr, std::move(Reason)};
  }
  /// For messages.
  std::string name() const;
};

/// One for each definition in \p M, with nothing decided yet.
std::vector<Decision> describeFunctions(llvm::Module &M, Frontend &Source);

/// Attaches `noprofile` and `skipprofile` as the section \p Where says.
void decideCounters(llvm::Module &M, llvm::ArrayRef<Decision> All,
                    Selection &Lists, Section Where, Frontend &Source);

/// Sets each Choice. Unless \p HooksMayCallAnything, nothing that a hook calls
/// calls a hook.
void decideProbes(llvm::Module &M, llvm::MutableArrayRef<Decision> All,
                  Selection &Lists, bool HooksMayCallAnything);

/// Records the Choice in the function's attributes.
void markDecision(const Decision &Made);

} // namespace cygnet

#endif // CYGNET_DECISIONS_H
