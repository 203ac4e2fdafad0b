//===- OutlinedProbes.cpp - Probes that wait out inlining -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/OutlinedProbes.h"
#include "emit/IRHelpers.h"
#include "emit/ThreadSlots.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef OutlinedAttribute = "cygnet-outlined";
static constexpr size_t MostExpandedCalls = 300;

static Function &createOutlined(Module &M, StringRef Name, FunctionType *Form) {
  Function &Helper = createHelper(M, Name, /*IsShared=*/false, Form);
  Helper.addFnAttr(OutlinedAttribute);
  Helper.addFnAttr(Attribute::NoInline);
  return Helper;
}

Emitter::State
emitOutlinedEntry(IRBuilder<> &Builder,
                  function_ref<Emitter::State(IRBuilder<> &)> Enter) {
  Type *Rows = StructType::get(Builder.getPtrTy(), Builder.getPtrTy());
  Function &Helper =
      createOutlined(*Builder.GetInsertBlock()->getModule(), "__cygnet.enter",
                     FunctionType::get(Rows, /*isVarArg=*/false));
  // An entry may split its block, which must have a terminator for that.
  IRBuilder<> Inner(&Helper.getEntryBlock());
  Instruction *End = Inner.CreateUnreachable();
  Inner.SetInsertPoint(End);
  Emitter::State Entered = Enter(Inner);
  Inner.CreateAggregateRet(Entered.data(), Entered.size());
  End->eraseFromParent();

  Value *Result = Builder.CreateCall(&Helper);
  return {Builder.CreateExtractValue(Result, 0),
          Builder.CreateExtractValue(Result, 1)};
}

void emitOutlinedStore(IRBuilder<> &Builder, Value *Row) {
  constexpr StringRef Name = "__cygnet.store";
  Module &M = *Builder.GetInsertBlock()->getModule();
  Function *Helper = M.getFunction(Name);
  if (!Helper) {
    Helper =
        &createOutlined(M, Name,
                        FunctionType::get(Builder.getVoidTy(), Row->getType(),
                                          /*isVarArg=*/false));
    IRBuilder<> Inner(&Helper->getEntryBlock());
    storeCurrentRow(Inner, Helper->getArg(0));
    Inner.CreateRetVoid();
  }
  Builder.CreateCall(Helper, Row)->setCallingConv(Helper->getCallingConv());
}

bool expandOutlinedProbes(Module &M) {
  SmallVector<Function *> Helpers;
  MapVector<Function *, SmallVector<CallBase *>> CallsIn;
  for (Function &F : M) {
    if (!F.hasFnAttribute(OutlinedAttribute))
      continue;
    Helpers.push_back(&F);
    for (User *Reference : F.users())
      if (auto *Call = dyn_cast<CallBase>(Reference))
        CallsIn[Call->getFunction()].push_back(Call);
  }
  for (auto &[Caller, Calls] : CallsIn) {
    if (Calls.size() > MostExpandedCalls || Caller->hasOptNone())
      continue;
    for (CallBase *Call : Calls) {
      InlineFunctionInfo Unused;
      InlineFunction(*Call, Unused);
    }
  }
  for (Function *Helper : Helpers)
    if (Helper->use_empty())
      Helper->eraseFromParent();
  return !Helpers.empty();
}

} // namespace cygnet
