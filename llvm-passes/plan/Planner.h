//===- Planner.h - From facts to plans ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is the second of the three steps in Instrument.h. Its functions are
// pure: they see no IR, report nothing, and return the same plans for the same
// facts.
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

/// Leaves the restoring of the row after an exception to the callers, for each
/// function whose callers all have probes. planAfterInlining made \p Plans from
/// \p Facts.
void planUnwinding(llvm::MutableArrayRef<Plan> Plans,
                   llvm::ArrayRef<OptimizedFacts> Facts);

/// Returns whether the calls of outlined probes' helpers are inlined, in a
/// function that has \p Calls of them after inlining.
bool shouldExpandHelpers(size_t Calls, bool IsUnoptimized);

} // namespace cygnet

#endif // CYGNET_PLAN_PLANNER_H
