//===- HookPlans.cpp - Which hooks selected functions get, and when -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "HookPlans.h"
#include "EarlyInserter.h"
#include "placement/HookNames.h"
#include "probes/Bitcode.h"
#include "probes/Hooks.h"
#include "selection/Names.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

static ProbeKind chooseKind(const Module &M, const Request &Wanted) {
  if (Wanted.Hooks == HookRequest::Bare)
    return ProbeKind::BareHook;
  if (!isGpu(M))
    return Wanted.Settings.Guard ? ProbeKind::GuardedHooks : ProbeKind::Hooks;
  return Wanted.Settings.deviceMode() == DeviceMode::Hooks
             ? ProbeKind::ReplaceableHooks
             : ProbeKind::FinalHooks;
}

HookPlanner::HookPlanner(Module &M, const Request &Wanted, Frontend &Source)
    : M(M), Wanted(Wanted), Source(Source), Kind(chooseKind(M, Wanted)),
      AreInvisible(Kind == ProbeKind::FinalHooks &&
                   all_of(definedHooks(M), isEmptyHook)) {
  // Stubs always go in early, while the optimiser can still remove them.
  if (Wanted.Hooks == HookRequest::BeforeInlining || AreInvisible)
    When = Time::Now;
  else if (Wanted.RunsAfterInlining)
    When = Time::AfterInlining;
  else
    When =
        Kind == ProbeKind::GuardedHooks || isGpu(M) ? Time::Now : Time::ByClang;
}

void HookPlanner::warnOfDeviceHooks() {
  for (Function &F : M)
    if (!F.isDeclaration() && F.getName().starts_with("_Z") &&
        F.getName().contains(EnterHook.drop_back(strlen("enter"))) &&
        isHookName(qualifiedName(F.getName())))
      Source.warn(&F, quote(qualifiedName(F.getName())) +
                          " has a C++ symbol, so it is not called as a device "
                          "hook; declare it extern \"C\", and not static");
  if (Kind != ProbeKind::FinalHooks)
    return;
  for (Function *Hook : definedHooks(M))
    if (!isEmptyHook(Hook) && !Hook->isDiscardableIfUnused())
      return Source.warn(
          Hook, "only this file calls this device hook, and others call empty "
                "stubs; compile all with -fplugin-arg-cygnet-device=hooks to "
                "have it called everywhere");
}

void HookPlanner::warnOfMissingPass() {
  Source.warn(nullptr,
              Twine("this compile inlines in a later step, so ") +
                  (When == Time::ByClang
                       ? "Clang inserts the hooks, without Cygnet's guarantees"
                       : "the hooks go in before inlining") +
                  "; add -fpass-plugin with the same library as -fplugin");
}

/// A `const` or `pure` function of another file gets hooks there.
void HookPlanner::admitEffectsOfDeclarations(Selection &Lists) {
  for (Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic() || !F.onlyReadsMemory())
      continue;
    std::optional<SourceFacts> Facts = Source.describe(F.getName());
    if (Facts && Facts->NeverBecause.empty() && !Facts->Who.InSystemHeader &&
        !Facts->IsDeviceLibrary &&
        Lists.decide(Facts->Who, Section::Hooks).isAllowed())
      admitSideEffects(F);
  }
}

bool HookPlanner::leaveToClang(Function &F) {
  // `-pg` has taken the attribute.
  if (F.hasFnAttribute(StockLateEntry))
    return false;
  F.addFnAttr(StockLateEntry,
              Kind == ProbeKind::BareHook ? BareHook : EnterHook);
  if (Kind != ProbeKind::BareHook)
    F.addFnAttr(StockLateExit, ExitHook);
  return true;
}

void HookPlanner::run(ArrayRef<Decision> All, Selection &Lists) {
  if (isGpu(M))
    warnOfDeviceHooks();
  else
    admitEffectsOfDeclarations(Lists);
  if (none_of(All, [](const Decision &Each) { return Each.isSelected(); }))
    return;
  if (Wanted.Hooks != HookRequest::BeforeInlining && !isDeferred() &&
      !AreInvisible)
    warnOfMissingPass();
  // Nothing calls the hooks yet, so the optimiser would drop or change them.
  if (When != Time::Now)
    for (Function *Hook : definedHooks(M))
      appendToCompilerUsed(M, Hook);

  EarlyInserter Early(M);
  for (const Decision &Each : All) {
    Function &F = *Each.F;
    if (!Each.isSelected())
      continue;
    Plan What{Kind};
    if (When == Time::Now || (When == Time::ByClang && !leaveToClang(F))) {
      Early.insert(Each, What, /*NeedsAddress=*/!AreInvisible);
      continue;
    }
    // LLVM infers nothing about a `nobuiltin` definition, and inlines it still.
    What.IsOpaque = !F.hasFnAttribute(Attribute::NoBuiltin);
    F.addFnAttr(Attribute::NoBuiltin);
    admitSideEffects(F);
    What.MinSize = Each.Choice.IsNamed ? 0 : Wanted.Settings.MinSize;
    if (isDeferred())
      What.deferOn(F);
  }
  Early.finish();
}

} // namespace cygnet
