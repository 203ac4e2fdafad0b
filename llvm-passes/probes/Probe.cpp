//===- Probe.cpp - Code at a function's boundaries ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Probe.h"
#include "placement/HookNames.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace cygnet {

void moveTo(IRBuilder<> &Builder, Instruction *Place) {
  Builder.SetInsertPoint(Place);
  DISubprogram *Scope = Place->getFunction()->getSubprogram();
  if (Scope && !Builder.getCurrentDebugLocation())
    Builder.SetCurrentDebugLocation(
        DILocation::get(Scope->getContext(), 0, 0, Scope));
}

static AllocaInst *createSlot(Function &F, Type *Content) {
  BasicBlock &Entry = F.getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Content);
}

void insertProbe(Function &F, const Boundaries &Where, Probe &What) {
  IRBuilder<> Builder(Where.Entries.front());
  if (DISubprogram *Scope = F.getSubprogram())
    Builder.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), Scope->getScopeLine(), 0, Scope));
  Probe::State Entered = What.enter(Builder);

  // With several entries, the state passes through slots. They must become
  // registers, or a coroutine would keep them in a frame that others can free.
  SmallVector<AllocaInst *, 2> Slots;
  if (Where.Entries.size() > 1)
    for (Value *Part : Entered)
      Slots.push_back(createSlot(F, Part->getType()));
  for (Instruction *Entry : Where.Entries) {
    moveTo(Builder, Entry);
    if (Entry != Where.Entries.front())
      Entered = What.enter(Builder);
    for (auto [Part, Slot] : zip(Entered, Slots))
      Builder.CreateStore(Part, Slot);
  }
  auto StateAt = [&](Instruction *Place) {
    moveTo(Builder, Place);
    for (auto [Part, Slot] : zip(Entered, Slots))
      Part = Builder.CreateLoad(Slot->getAllocatedType(), Slot);
    return Entered;
  };
  for (Instruction *Landing : Where.Landings)
    What.land(Builder, StateAt(Landing));
  for (Instruction *Exit : Where.Exits)
    What.exit(Builder, StateAt(Exit));
  if (!Slots.empty()) {
    DominatorTree Dominators(F);
    PromoteMemToReg(Slots, Dominators);
  }
}

void guardJumpTargets(Module &M, function_ref<Value *(IRBuilder<> &)> Save,
                      function_ref<void(IRBuilder<> &, Value *)> Restore) {
  constexpr StringRef Guarded = "cygnet-jump-target";
  IRBuilder<> Builder(M.getContext());
  for (CallBase *Call : findCalls(M, [](StringRef) { return true; })) {
    if (!isJumpTarget(*Call) || Call->hasFnAttr(Guarded))
      continue;
    Call->addFnAttr(Attribute::get(M.getContext(), Guarded));
    moveTo(Builder, Call);
    Value *Saved = Save(Builder);
    // Only a volatile local is sure to outlive longjmp.
    AllocaInst *Slot = createSlot(*Call->getFunction(), Saved->getType());
    Builder.CreateStore(Saved, Slot, /*isVolatile=*/true);
    moveTo(Builder, placeAfter(*Call));
    Restore(Builder,
            Builder.CreateLoad(Saved->getType(), Slot, /*isVolatile=*/true));
  }
}

CallInst *emitCall(IRBuilder<> &Builder, StringRef Symbol, Type *Result,
                   ArrayRef<Value *> Arguments) {
  SmallVector<Type *, 2> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  CallInst *Call = Builder.CreateCall(
      Builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          Symbol, FunctionType::get(Result, Parameters, /*isVarArg=*/false)),
      Arguments);
  Call->setDoesNotThrow();
  return Call;
}

void markAsOwn(Function &F) {
  F.addFnAttr(ExcludedAttribute);
  F.addFnAttr(Attribute::SkipProfile);
}

Function *createHelper(Module &M, const Twine &Symbol, FunctionType *Type,
                       bool IsShared) {
  Function *Helper = Function::createWithDefaultAttr(
      Type,
      IsShared ? GlobalValue::LinkOnceODRLinkage : GlobalValue::InternalLinkage,
      M.getDataLayout().getProgramAddressSpace(), Symbol, &M);
  if (IsShared) {
    Helper->setVisibility(GlobalValue::HiddenVisibility);
    if (Triple(M.getTargetTriple()).supportsCOMDAT())
      Helper->setComdat(M.getOrInsertComdat(Helper->getName()));
  }
  Helper->setDoesNotThrow();
  markAsOwn(*Helper);
  BasicBlock::Create(M.getContext(), "", Helper);
  return Helper;
}

void callAtStartup(Module &M, StringRef Symbol, ArrayRef<Value *> Arguments,
                   int Priority) {
  Type *Void = Type::getVoidTy(M.getContext());
  Function *Constructor = createHelper(
      M, "cygnet.startup", FunctionType::get(Void, false), /*IsShared=*/false);
  IRBuilder<> Builder(&Constructor->getEntryBlock());
  emitCall(Builder, Symbol, Void, Arguments);
  Builder.CreateRetVoid();
  appendToGlobalCtors(M, Constructor, Priority);
}

SmallVector<CallBase *> findCalls(Module &M,
                                  function_ref<bool(StringRef)> Wanted) {
  SmallVector<CallBase *> Calls;
  for (Function &Callee : M)
    if (Wanted(Callee.getName()))
      for (Use &Reference : Callee.uses())
        if (auto *Call = dyn_cast<CallBase>(Reference.getUser());
            Call && Call->isCallee(&Reference) && !Call->isMustTailCall())
          Calls.push_back(Call);
  return Calls;
}

} // namespace cygnet
