//===- EarlyInserter.cpp - Probes before inlining -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "EarlyInserter.h"
#include "placement/HookNames.h"
#include "probes/Hooks.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cygnet {

void EarlyInserter::analyse() {
  Probes.emplace(M, /*IsAfterInlining=*/false);
  InlineOnly = findInlineOnly(M);
  FunctionSet AtRisk = InlineOnly;
  for (Function &F : M)
    if (F.hasAvailableExternallyLinkage() &&
        F.hasFnAttribute(SelectedAttribute))
      AtRisk.insert(&F);
  MustStayCheap = withCallees(std::move(AtRisk));
}

bool EarlyInserter::mayTakeAddress(const Decision &Made) const {
  Function &F = *Made.F;
  // OpenMPOpt rewrites a kernel only if it knows all uses of its regions.
  if (isGpu(M) && (Made.Region || isKernel(F)))
    return false;
  bool IsAlwaysInline = F.hasFnAttribute(Attribute::AlwaysInline);
  if (F.hasAvailableExternallyLinkage())
    return Made.Facts.HasOutOfLineCopy && !IsAlwaysInline;
  if (!F.isDiscardableIfUnused() || Made.Region || F.hasAddressTaken())
    return true;
  return !IsAlwaysInline && !InlineOnly.contains(&F);
}

static bool isProbeCall(const CallInst &Call) {
  // An asm has its callee as an argument.
  return any_of(Call.operands(), [](const Value *Operand) {
    return isa<Function>(Operand) && Operand->getName().starts_with("__cyg");
  });
}

/// Raises the inliner's threshold for \p F by more than its probe costs.
static void refundProbe(Function &F, size_t AddedInstructions) {
  constexpr size_t CostOfACall = 30;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !isProbeCall(*Call))
      continue;
    // An inlined hook could cost anything.
    Call->addFnAttr(Attribute::NoInline);
    if (size_t Added = std::exchange(AddedInstructions, 0))
      Call->addFnAttr(Attribute::get(F.getContext(), "call-threshold-bonus",
                                     std::to_string(Added * CostOfACall)));
  }
}

void EarlyInserter::insert(const Decision &Made, const Plan &What,
                           bool NeedsAddress) {
  if (!Probes)
    analyse();
  Function &F = *Made.F;
  // The device's stubs cost nothing once they are inlined.
  bool IsRefunded =
      MustStayCheap.contains(&F) && (NeedsAddress || !What.isHook());
  size_t Before = IsRefunded ? F.getInstructionCount() : 0;
  Probes->insert(F, What,
                 NeedsAddress && !mayTakeAddress(Made) ? *createStandIn(F) : F);
  if (IsRefunded)
    refundProbe(F, F.getInstructionCount() - Before);
}

void EarlyInserter::finish() {
  if (Probes)
    Probes->finish();
}

} // namespace cygnet
