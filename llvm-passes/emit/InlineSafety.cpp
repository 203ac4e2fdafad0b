//===- InlineSafety.cpp - Probes in functions that must be inlined --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/InlineSafety.h"
#include "emit/IRHelpers.h"
#include "facts/Target.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace cygnet {

Function &createStandIn(Function &F) {
  Module &M = *F.getParent();
  bool IsGpu = isGpu(M);
  // PTX allows no dot in a name that other files see, so a GPU's stand-ins are
  // private.
  Function &StandIn = createHelper(
      M, F.getName() + (IsGpu && isKernel(F) ? ".kernel" : ".inline"),
      /*IsShared=*/!F.hasLocalLinkage() && !IsGpu);
  IRBuilder<>(&StandIn.getEntryBlock()).CreateRetVoid();
  return StandIn;
}

Function &referWeaklyToLinkedCopy(Function &F) {
  assert(F.hasAvailableExternallyLinkage() && !F.hasAddressTaken() &&
         "only calls may use the private copy");
  Function *Linked =
      Function::Create(F.getFunctionType(), GlobalValue::ExternalWeakLinkage,
                       F.getAddressSpace(), "", F.getParent());
  Linked->takeName(&F);
  F.setName(Linked->getName() + ".local");
  F.setLinkage(GlobalValue::InternalLinkage);
  return *Linked;
}

/// Recognises the calls of hooks, `__cyg_*`, and of the runtime, `__cygnet_*`.
static bool isProbeCall(const CallInst &Call) {
  // The asm that calls the slow path has its callee as an argument.
  return any_of(Call.operands(), [](const Value *Operand) {
    return isa<Function>(Operand) && Operand->getName().starts_with("__cyg");
  });
}

void raiseInlineThreshold(Function &F, unsigned ProbeInstructions) {
  constexpr size_t CostOfACall = 30;
  size_t Bonus = ProbeInstructions * CostOfACall;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !isProbeCall(*Call))
      continue;
    // If a hook were inlined into F, it could add any amount to F's cost.
    Call->addFnAttr(Attribute::NoInline);
    // The inliner adds this to the threshold of the function that has the call.
    if (Bonus)
      Call->addFnAttr(Attribute::get(F.getContext(), "call-threshold-bonus",
                                     std::to_string(std::exchange(Bonus, 0))));
  }
}

} // namespace cygnet
