//===- TailCalls.cpp - Tail calls that a program may rely on --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/placement/TailCalls.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

/// Returns the `ret` that \p Block ends in or jumps straight to, or null.
static ReturnInst *findReturn(BasicBlock &Block) {
  BasicBlock *Next = Block.getSingleSuccessor();
  return dyn_cast<ReturnInst>(Next ? &*Next->getFirstNonPHIOrDbg()
                                   : Block.getTerminator());
}

static CallInst *findTailCall(BasicBlock &Block) {
  ReturnInst *Return = findReturn(Block);
  auto *Call = dyn_cast_or_null<CallInst>(Block.getTerminator()->getPrevNode());
  if (!Return || !Call || Call->getTailCallKind() != CallInst::TCK_Tail ||
      Call->isInlineAsm() || isa<IntrinsicInst>(Call) ||
      Call->cannotDuplicate())
    return nullptr;
  Value *Result = Return->getReturnValue();
  if (Result && Return->getParent() != &Block)
    Result = Result->DoPHITranslation(Return->getParent(), &Block);
  return !Result || Result == Call ? Call : nullptr;
}

static SmallVector<TailCall> splitBefore(ArrayRef<CallInst *> Calls) {
  SmallVector<TailCall> Prepared;
  for (CallInst *Call : Calls) {
    BasicBlock *Block = Call->getParent();
    SplitBlock(Block, Call);
    Prepared.push_back({Block->getTerminator(), cast<CallInst>(Call->clone())});
  }
  return Prepared;
}

SmallVector<TailCall> prepareRecursiveTailCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (BasicBlock &Block : F) {
    CallInst *Call = F.doesNotRecurse() ? nullptr : findTailCall(Block);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Call && (!Callee ||
                 (!Callee->doesNotRecurse() && any_of(*Callee, findTailCall))))
      Calls.push_back(Call);
  }
  return splitBefore(Calls);
}

SmallVector<TailCall> prepareMustTailCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  // Only `musttail` can pass variable arguments on.
  if (!F.isVarArg() && !F.isPresplitCoroutine())
    for (BasicBlock &Block : F)
      if (CallInst *Call = Block.getTerminatingMustTailCall())
        Calls.push_back(Call);
  SmallVector<TailCall> Prepared = splitBefore(Calls);
  for (CallInst *Call : Calls)
    Call->setTailCallKind(CallInst::TCK_None);
  return Prepared;
}

} // namespace cygnet
