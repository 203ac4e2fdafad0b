//===- InlineOnly.cpp - Functions that must be inlined --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/InlineOnly.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace cygnet {

static bool needsImmediate(const InlineAsm::ConstraintInfo &Constraint) {
  return Constraint.Type == InlineAsm::isInput &&
         Constraint.Codes.size() == 1 && Constraint.Codes[0].size() == 1 &&
         StringRef("insIJKLMNOP").contains(Constraint.Codes[0][0]);
}

/// Recognises an asm that needs a constant which it does not have yet, and a
/// call that `__attribute__((error))` forbids unless it is optimised away.
static bool needsFolding(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return false;
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return !all_of(Call->args(), IsaPred<Constant>) &&
           any_of(Asm->ParseConstraints(), needsImmediate);
  return Call->hasFnAttr("dontcall-error") || Call->hasFnAttr("dontcall-warn");
}

static bool takesInteger(const Function &F) {
  return any_of(F.args(), [](const Argument &Parameter) {
    return Parameter.getType()->isIntegerTy();
  });
}

/// Recognises a call in the style of Linux's BUILD_BUG, as in
/// `switch (Size) { ... default: bad_size(); }`. The callee is defined nowhere,
/// so the program links only if inlining removes the call.
static bool mayCallUndefined(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  const Function &F = *I.getFunction();
  return Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
         Call->arg_empty() && Call->use_empty() && !Call->doesNotReturn() &&
         !I.getParent()->isEntryBlock() && F.hasLocalLinkage() &&
         F.hasFnAttribute(Attribute::InlineHint) && takesInteger(F);
}

SetVector<Function *> findInlineOnly(Module &M) {
  SetVector<Function *> InlineOnly;
  for (Function &F : M)
    if (F.isDiscardableIfUnused() &&
        any_of(instructions(F), [](Instruction &I) {
          return needsFolding(I) || mayCallUndefined(I);
        }))
      InlineOnly.insert(&F);
  // A caller that passes a value which is not constant may have got it from its
  // own caller, and then must be inlined too.
  for (size_t I = 0; I < InlineOnly.size(); ++I)
    for (User *Reference : InlineOnly[I]->users())
      if (auto *Call = dyn_cast<CallBase>(Reference))
        if (Function *Caller = Call->getFunction();
            Caller->isDiscardableIfUnused() && takesInteger(*Caller) &&
            !all_of(Call->args(), IsaPred<Constant>))
          InlineOnly.insert(Caller);
  return InlineOnly;
}

} // namespace cygnet
