//===- TailCalls.cpp - Tail calls that a program may rely on --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/placement/TailCalls.h"
#include "facts/CallGraph.h"
#include "library/KnownFunctions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

static bool isTailCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && isInTailPosition(*Call);
}

/// Returns whether \p Callee belongs to a standard library or a runtime. Such a
/// function is in no loop of tail calls, and must run on its caller's path,
/// which gets its time, its locks and its regions.
static bool isSystemFunction(const Function &Callee) {
  StringRef Symbol = Callee.getName();
  for (StringRef Prefix : {"__cygnet", "cygnet_", "__kmpc_", "omp_"})
    if (Symbol.starts_with(Prefix))
      return true;
  LibFunc Standard = NotLibFunc;
  return TargetLibraryInfoImpl(Triple(Callee.getParent()->getTargetTriple()))
             .getLibFunc(Callee, Standard) ||
         describeLibraryFunction(Symbol).IsKnown;
}

/// Returns whether a chain of tail calls may lead from \p Call back to it.
static bool mayLeadBack(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return true;
  if (Callee->isDeclarationForLinker() || Callee->isInterposable())
    return !isSystemFunction(*Callee);
  return !Callee->doesNotRecurse() && any_of(instructions(*Callee), isTailCall);
}

/// Returns a copy of \p Call whose result has the return type of its function.
/// A conversion between pointer and integer needs no instruction, but in a
/// function with several returns it keeps AArch64's code generator from making
/// a tail call.
static CallInst *copyForReturn(const CallInst &Call) {
  auto *Copy = cast<CallInst>(Call.clone());
  Type *Result = Call.getFunction()->getReturnType();
  if (Result->isVoidTy() || Result == Call.getType())
    return Copy;
  FunctionType *Form = Call.getFunctionType();
  Copy->mutateFunctionType(
      FunctionType::get(Result, Form->params(), Form->isVarArg()));
  Copy->setAttributes(Call.getAttributes().removeAttributesAtIndex(
      Call.getContext(), AttributeList::ReturnIndex));
  for (unsigned Position = 0; Position < Call.arg_size(); ++Position)
    Copy->removeParamAttr(Position, Attribute::Returned);
  Copy->setMetadata(LLVMContext::MD_range, nullptr);
  return Copy;
}

static SmallVector<TailCall> splitBefore(ArrayRef<CallInst *> Calls) {
  SmallVector<TailCall> Prepared;
  for (CallInst *Call : Calls) {
    BasicBlock *Block = Call->getParent();
    SplitBlock(Block, Call);
    Prepared.push_back({Block->getTerminator(), copyForReturn(*Call)});
  }
  return Prepared;
}

SmallVector<TailCall> prepareRecursiveTailCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  if (!F.doesNotRecurse())
    for (Instruction &I : make_filter_range(instructions(F), isTailCall)) {
      auto &Call = cast<CallInst>(I);
      if (!Call.isMustTailCall() && !Call.cannotDuplicate() &&
          mayLeadBack(Call))
        Calls.push_back(&Call);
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
