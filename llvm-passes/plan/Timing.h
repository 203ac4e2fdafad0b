//===- Timing.h - Before or after inlining --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_TIMING_H
#define CYGNET_PLAN_TIMING_H

#include "plan/Mode.h"

namespace cygnet {

/// Decides when \p Function gets its probe, if it is selected. Nothing else
/// makes this decision.
Timing chooseTiming(const Mode &ModuleMode, const FunctionFacts &Function);

/// Returns whether an ordinary host function that the lists answered with
/// \p Answer gets a probe before inlining. The Clang plugin asks this while it
/// parses, when there is no module to plan yet.
bool willBeProbedEarly(const CompileFlags &Flags, const Verdict &Answer);

} // namespace cygnet

#endif // CYGNET_PLAN_TIMING_H
