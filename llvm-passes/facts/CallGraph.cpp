//===- CallGraph.cpp - Direct calls in a module ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/CallGraph.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cygnet {

Function *definitionOf(Value *Reference) {
  auto *F = Reference
                ? dyn_cast<Function>(Reference->stripPointerCastsAndAliases())
                : nullptr;
  return F && !F->isDeclaration() ? F : nullptr;
}

static bool canCopy(const Function &F) {
  // In a copy, the address of a label would still be that of the original's.
  return !F.isInterposable() && !F.hasFnAttribute(Attribute::Naked) &&
         none_of(F, [](const BasicBlock &Block) {
           return Block.hasAddressTaken();
         });
}

static bool isArgument(const Use &Reference) {
  const auto *Call = dyn_cast<CallBase>(Reference.getUser());
  return Call && Call->isArgOperand(&Reference);
}

CallGraphNode readCalls(Function &F, const FunctionIndices &Indices) {
  CallGraphNode Node;
  Node.CanCopy = canCopy(F);
  Node.IsOnlyPassed = !F.use_empty() && all_of(F.uses(), isArgument);
  SmallPtrSet<const Function *, 16> Called;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    if (Function *Callee = definitionOf(Call->getCalledOperand());
        Callee && Called.insert(Callee).second)
      Node.Callees.push_back(Indices.at(Callee));
    for (Value *Argument : Call->args())
      if (auto *Passed = dyn_cast<Function>(Argument);
          Passed && !Passed->isDeclaration())
        Node.PassedFunctions.push_back(Indices.at(Passed));
  }
  return Node;
}

SmallVector<CallBase *>
findCalls(Module &M, function_ref<bool(const Function &)> IsMatch) {
  SmallVector<CallBase *> Calls;
  for (Function &Callee : M)
    if (IsMatch(Callee))
      for (Use &Reference : Callee.uses())
        if (auto *Call = dyn_cast<CallBase>(Reference.getUser());
            Call && Call->isCallee(&Reference) && !Call->isMustTailCall())
          Calls.push_back(Call);
  return Calls;
}

bool isInTailPosition(const CallBase &Call) {
  if (!Call.isTailCall() || Call.isInlineAsm() || isa<IntrinsicInst>(Call))
    return false;
  // If a callee returns one of its arguments, the optimiser uses that argument
  // in place of the call's result.
  const Value *Result = Call.use_empty() && Call.getReturnedArgOperand()
                            ? Call.getReturnedArgOperand()
                            : &Call;
  auto SkipToTerminator = [&](const Instruction *I) {
    for (; !I->isTerminator(); I = I->getNextNode())
      if (const auto *Phi = dyn_cast<PHINode>(I)) {
        if (Phi->getIncomingValueForBlock(Call.getParent()) == Result)
          Result = Phi;
      } else if (const auto *Cast = dyn_cast<CastInst>(I);
                 isa<PtrToIntInst, IntToPtrInst>(I) &&
                 Cast->getOperand(0) == Result &&
                 Cast->isNoopCast(I->getModule()->getDataLayout())) {
        Result = I;
      } else if (!isAssumeLikeIntrinsic(I)) {
        break;
      }
    return I;
  };
  const Instruction *End = SkipToTerminator(Call.getNextNode());
  // The code generator copies a shared return into the blocks that jump to it.
  if (isa<BranchInst>(End) && End->getNumSuccessors() == 1)
    End = SkipToTerminator(&End->getSuccessor(0)->front());
  const auto *Return = dyn_cast<ReturnInst>(End);
  return Return &&
         (!Return->getReturnValue() || Return->getReturnValue() == Result);
}

const CallBase *findCallTo(const Function &F, StringRef Symbol) {
  if (const Function *Callee = F.getParent()->getFunction(Symbol))
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledOperand() == Callee)
        return Call;
  return nullptr;
}

} // namespace cygnet
