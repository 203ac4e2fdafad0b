//===- Eligibility.h - Which functions can have a probe -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These rules overrule the lists. A function gets no probe if the user did not
// write it, if a probe would break it, or if it is too small.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_ELIGIBILITY_H
#define CYGNET_PLAN_ELIGIBILITY_H

#include "plan/Mode.h"
#include "plan/Reachability.h"

namespace cygnet {

/// Sets the ProbeVerdict of each function of \p Result. It adds the private
/// copies that those verdicts rely on to \p Result and to \p Graph.
void decideEligibility(const Mode &ModuleMode, const ModuleFacts &Facts,
                       PlannedCallGraph &Graph, ModulePlan &Result);

/// Returns a verdict against a function if `min-size=MinSize` leaves it alone.
std::optional<Verdict> rejectIfSmall(FunctionSize Size, unsigned MinSize);

} // namespace cygnet

#endif // CYGNET_PLAN_ELIGIBILITY_H
