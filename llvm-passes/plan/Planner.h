//===- Planner.h - From facts to plans ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the second of the three steps. Its functions are pure: they see no
// IR, report nothing, and give the same plans for the same facts.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_PLANNER_H
#define CYGNET_PLAN_PLANNER_H

#include "plan/Mode.h"
#include "plan/Plan.h"

namespace cygnet {

/// Plans a module that no pass has optimised yet.
ModulePlan planModule(const Mode &ModuleMode, const ModuleFacts &Facts);

/// Completes the plan of \p F, whose probe \p Deferred has waited for inlining.
Plan planAfterInlining(llvm::Function *F, Probe Deferred,
                       const OptimizedFacts &Facts);

/// Completes the \p Plans that planAfterInlining made from \p Facts.
void planUnwinding(llvm::MutableArrayRef<Plan> Plans,
                   llvm::ArrayRef<OptimizedFacts> Facts);

/// Returns whether a function that has this many \p Calls of outlined probes
/// after inlining gets their code inline.
bool shouldExpandHelpers(size_t Calls, bool IsUnoptimized);

} // namespace cygnet

#endif // CYGNET_PLAN_PLANNER_H
