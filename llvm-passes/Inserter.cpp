//===- Inserter.cpp - Carrying out plans ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Inserter.h"
#include "Remarks.h"
#include "placement/Safety.h"
#include "probes/Bitcode.h"
#include "probes/Hooks.h"
#include "probes/Profile.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Intrinsics.h"

using namespace llvm;

namespace cygnet {

bool isTooSmall(const Function &F, unsigned MinSize) {
  // What only some optimisation levels emit must not change the verdict.
  size_t Size = count_if(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    const auto *Jump = dyn_cast<BranchInst>(&I);
    return !I.isDebugOrPseudoInst() && !I.isLifetimeStartOrEnd() &&
           !(Call && Call->getIntrinsicID() == Intrinsic::expect) &&
           !(Jump && Jump->isUnconditional());
  });
  if (Size >= MinSize)
    return false;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Loops;
  FindFunctionBackedges(F, Loops);
  return Loops.empty();
}

void Inserter::insert(Function &F, const Plan &What, Function &Reported) {
  // The stubs have no effects to admit, and must not hinder the optimiser.
  if (What.Kind != ProbeKind::FinalHooks ||
      !all_of(definedHooks(M), isEmptyHook))
    admitSideEffects(F);
  switch (What.Kind) {
  case ProbeKind::BareHook:
    insertBareHook(F);
    if (isGpu(M))
      StubLinkage = GlobalValue::WeakAnyLinkage;
    break;
  case ProbeKind::FinalHooks:
  case ProbeKind::ReplaceableHooks:
    StubLinkage = What.Kind == ProbeKind::FinalHooks
                      ? GlobalValue::InternalLinkage
                      : GlobalValue::WeakAnyLinkage;
    [[fallthrough]];
  case ProbeKind::Hooks: {
    HookProbe Hooks(Reported, What.Kind == ProbeKind::FinalHooks);
    insertProbe(F, Finder.prepare(F), Hooks);
    break;
  }
  case ProbeKind::GuardedHooks: {
    GuardedHookProbe Hooks(Reported);
    insertProbe(F, Finder.prepare(F), Hooks);
    NeedsGuard = true;
    break;
  }
  case ProbeKind::Path:
  case ProbeKind::PathUnderRoots:
    insertProfileProbe(F, Finder, What.Site,
                       What.Kind == ProbeKind::PathUnderRoots, IsAfterInlining);
    break;
  case ProbeKind::Root:
    insertRootProbe(F, Finder, What.Site);
    break;
  }
}

void Inserter::finish() {
  if (NeedsGuard) {
    closeFramesAtSetjmp(M);
    linkRuntimePart(M, RuntimePart::Guard, GlobalValue::LinkOnceODRLinkage);
  }
  if (StubLinkage)
    linkRuntimePart(M, RuntimePart::DeviceStubs, *StubLinkage);
}

bool insertDeferred(Module &M) {
  std::vector<std::pair<Function *, Plan>> Due;
  for (Function &F : M)
    if (std::optional<Plan> What = Plan::takeFrom(F))
      Due.emplace_back(&F, std::move(*What));
  if (Due.empty())
    return false;

  Inserter Late(M, /*IsAfterInlining=*/true);
  for (auto &[F, What] : Due) {
    if (What.IsOpaque)
      F->removeFnAttr(Attribute::NoBuiltin);
    // Calls that are left go to the copy in another file.
    if (F->isDeclarationForLinker())
      continue;
    if (What.MinSize && isTooSmall(*F, What.MinSize))
      remarkTooSmall(*F, What.MinSize);
    else
      Late.insert(*F, What, isGpu(M) && isKernel(*F) ? *createStandIn(*F) : *F);
  }
  Late.finish();
  return true;
}

} // namespace cygnet
