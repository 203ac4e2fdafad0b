//===- LibraryCallPlans.cpp - What each library call gets -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/LibraryCallPlans.h"
#include "plan/SiteName.h"

using namespace llvm;

namespace cygnet {

std::vector<LibraryCallPlan> planLibraryCalls(const LibraryCallPolicy &Policy,
                                              ArrayRef<LibraryCallFacts> Calls,
                                              bool IsPlainBody) {
  std::vector<LibraryCallPlan> Plans;
  for (const auto &[Call, Callee, Lock] : Calls) {
    // A lock may be taken beneath a root and released outside it, and a thread
    // outside may wait for one beneath.
    if (IsPlainBody && (!Callee || Callee->Lock == LockAction::None))
      continue;
    LibraryCallPlan &Planned = Plans.emplace_back();
    Planned.Call = Call;
    Planned.Callee = Callee;
    Planned.IsProvisional = Policy.IsProvisional;
    if (Lock)
      Planned.LockSite =
          SiteName{Lock->Kind, 0,          Lock->Line,    Lock->Symbol,
                   "",         Lock->File, Lock->Variable}
              .encode();
    if (Callee && format::isLibraryCall(Callee->Kind))
      Planned.Code = {
          Policy.Kind, 0,
          SiteName{Callee->Kind, 0, 0, Callee->Symbol,
                   Callee->Name == Callee->Symbol ? "" : Callee->Name}
              .encode()};
  }
  return Plans;
}

} // namespace cygnet
