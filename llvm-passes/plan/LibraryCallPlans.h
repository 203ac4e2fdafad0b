//===- LibraryCallPlans.h - What each library call gets -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_LIBRARYCALLPLANS_H
#define CYGNET_PLAN_LIBRARYCALLPLANS_H

#include "plan/Plan.h"

namespace cygnet {

/// \p Caller is the plan of the function that makes \p Calls, or null if it got
/// no probe after inlining.
std::vector<LibraryCallPlan>
planLibraryCalls(const LibraryCallPolicy &Policy,
                 llvm::ArrayRef<LibraryCallFacts> Calls, const Plan *Caller);

/// libc++'s headers build a lock with a deadline from a mutex and a condition,
/// which would be counted in its place. So its code moves into a function
/// without probes, which counts as the library's lock.
void planTimedLocks(const ModuleFacts &Facts, ModulePlan &Result);

} // namespace cygnet

#endif // CYGNET_PLAN_LIBRARYCALLPLANS_H
