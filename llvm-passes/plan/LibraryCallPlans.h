//===- LibraryCallPlans.h - What each library call gets -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PLAN_LIBRARYCALLPLANS_H
#define CYGNET_PLAN_LIBRARYCALLPLANS_H

#include "plan/Plan.h"

namespace cygnet {

/// \p IsPlainBody says that the caller only runs while its thread collects
/// nothing (Plan::ForwardsToCopy).
std::vector<LibraryCallPlan>
planLibraryCalls(const LibraryCallPolicy &Policy,
                 llvm::ArrayRef<LibraryCallFacts> Calls, bool IsPlainBody);

} // namespace cygnet

#endif // CYGNET_PLAN_LIBRARYCALLPLANS_H
