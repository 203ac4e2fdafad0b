//===- Hooks.cpp - The hooks that a module has ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/Hooks.h"
#include "facts/CallGraph.h"
#include "facts/HookNames.h"
#include "selection/Names.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace cygnet {

SmallSetVector<Function *, 4> findDefinedHooks(Module &M) {
  SmallSetVector<Function *, 4> Hooks;
  for (StringRef Name : HookNames)
    if (Function *Hook = definitionOf(M.getNamedValue(Name)))
      Hooks.insert(Hook);
  return Hooks;
}

bool isEmptyHook(const Function *Hook) {
  return !Hook || all_of(instructions(*Hook), [](const Instruction &I) {
    // Unoptimised code stores its parameters in local variables.
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return isa<AllocaInst>(Store->getPointerOperand()->stripPointerCasts());
    return !I.mayHaveSideEffects() || I.isLifetimeStartOrEnd();
  });
}

std::string findMangledHook(StringRef Symbol) {
  if (!Symbol.starts_with("_Z") || !Symbol.contains(HookPrefix))
    return "";
  std::string Name = qualifiedName(Symbol);
  return isHookName(Name) ? Name : "";
}

bool hasStockHooks(const Function &F) {
  return isHookName(F.getFnAttribute(StockEarlyEntry).getValueAsString()) ||
         isHookName(F.getFnAttribute(StockLateEntry).getValueAsString()) ||
         findCallTo(F, EnterHook);
}

} // namespace cygnet
