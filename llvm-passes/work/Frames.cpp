//===- Frames.cpp - The work of a function's prologue and epilogue --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "work/Frames.h"
#include "facts/CallGraph.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cygnet {

/// Whether \p I is a call of the program's that needs a frame.
static bool needsCallersFrame(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return !isa<Constant>(Copy->getLength());
  return Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm() &&
         !isInTailPosition(*Call) &&
         !Call->getCalledOperand()->getName().starts_with("__cygnet");
}

/// Searches backwards from each use of \p Defined to its definition.
static bool isLiveAcrossCall(const Value &Defined) {
  SmallVector<const Instruction *> Ends;
  SmallPtrSet<const BasicBlock *, 8> Seen;
  auto AddEndOf = [&](const BasicBlock *Block) {
    if (Seen.insert(Block).second)
      Ends.push_back(Block->getTerminator());
  };
  for (const Use &Reference : Defined.uses())
    if (const auto *Phi = dyn_cast<PHINode>(Reference.getUser()))
      AddEndOf(Phi->getIncomingBlock(Reference));
    else if (const auto *User = cast<Instruction>(Reference.getUser());
             User->getPrevNode())
      Ends.push_back(User->getPrevNode());
    else
      for_each(predecessors(User->getParent()), AddEndOf);
  while (!Ends.empty()) {
    const Instruction *I = Ends.pop_back_val();
    const BasicBlock *Block = I->getParent();
    for (; I && I != &Defined; I = I->getPrevNode())
      if (needsCallersFrame(*I))
        return true;
    if (!I)
      for_each(predecessors(Block), AddEndOf);
  }
  return false;
}

std::pair<BasicBlock *, int64_t> estimateFrame(Function &F) {
  DominatorTree Dominators(F);
  BasicBlock *First = nullptr;
  for (BasicBlock &Block : F)
    if (Dominators.isReachableFromEntry(&Block) &&
        any_of(Block, needsCallersFrame))
      First =
          First ? Dominators.findNearestCommonDominator(First, &Block) : &Block;
  if (!First)
    return {&F.getEntryBlock(), 0};
  // The code generator sets the frame up as late as it can, outside all loops.
  SmallPtrSet<BasicBlock *, 16> InCycle;
  for (auto Part = scc_begin(&F); !Part.isAtEnd(); ++Part)
    if (Part.hasCycle())
      InCycle.insert(Part->begin(), Part->end());
  while (InCycle.contains(First))
    First = Dominators[First]->getIDom()->getBlock();

  constexpr int64_t SavedRegisters = 6, WorkOfRegister = 2, WorkOfStack = 2;
  int64_t Saved = 0;
  auto Count = [&](const Value &Defined) {
    Saved += Saved < SavedRegisters && Defined.getType()->isIntOrPtrTy() &&
             !isa<AllocaInst>(Defined) && isLiveAcrossCall(Defined);
  };
  for_each(F.args(), Count);
  for_each(instructions(F), Count);
  return {First, WorkOfStack + WorkOfRegister * Saved};
}

} // namespace cygnet
