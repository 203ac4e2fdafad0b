//===- Attributes.cpp - Changes to functions' attributes ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Attributes.h"
#include "facts/HookNames.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace cygnet {

void markDecision(Function &F, DecisionMark Mark) {
  if (Mark == DecisionMark::None)
    return;
  // `-pg` uses one of the same attributes, with another value.
  for (StringRef Kind :
       {StockEarlyEntry, StockEarlyExit, StockLateEntry, StockLateExit})
    if (isHookName(F.getFnAttribute(Kind).getValueAsString()))
      F.removeFnAttr(Kind);
  F.addFnAttr(Mark == DecisionMark::Selected ? SelectedAttribute
                                             : ExcludedAttribute);
}

void markAsGenerated(Function &F) {
  F.addFnAttr(ExcludedAttribute);
  F.addFnAttr(Attribute::SkipProfile);
}

void admitSideEffects(Function &F) {
  AttributeMask Promises;
  for (Attribute::AttrKind Kind :
       {Attribute::Memory, Attribute::Speculatable, Attribute::NoSync,
        Attribute::NoFree, Attribute::WillReturn})
    Promises.addAttribute(Kind);
  for (SmallVector<Function *> Worklist{&F}; !Worklist.empty();) {
    Function *Callee = Worklist.pop_back_val();
    Callee->removeFnAttrs(Promises);
    for (User *Reference : Callee->users()) {
      auto *Call = dyn_cast<CallBase>(Reference);
      if (!Call || Call->getCalledOperand() != Callee)
        continue;
      if (Call->getAttributes().hasFnAttr(Attribute::Memory))
        Call->removeFnAttrs(Promises);
      if (Function *Caller = Call->getFunction();
          Caller->hasFnAttribute(Attribute::Memory)) {
        Caller->removeFnAttr(Attribute::Memory);
        Worklist.push_back(Caller);
      }
    }
  }
}

} // namespace cygnet
