//===- CountedLoops.cpp - Loops whose trip count gives their work ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "work/CountedLoops.h"
#include "Compat.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace cygnet {

static bool hasFixedWork(const Loop &Candidate, const WorkCosts &Costs) {
  for (BasicBlock *Block : Candidate.blocks())
    for (Instruction &I : *Block)
      if (Costs.needsFlush(I) || Costs.variableLength(I) ||
          isa<CallBrInst>(I) ||
          // Assembly may define a label, which a copy would define again.
          (isa<CallBase>(I) && cast<CallBase>(I).isInlineAsm()) ||
          Block->hasAddressTaken())
        return false;
  return true;
}

/// Makes the preheader of \p Counted choose a copy of \p Body, unless the loop
/// repeats fewer than \p Limit times. The loop must be in LCSSA form.
static void addCopyForLongRuns(const Loop &Body, CountedLoop &Counted,
                               uint64_t Limit, WorkCosts &Costs) {
  BasicBlock *Choice = Counted.Preheader;
  Counted.Preheader = SplitBlock(Choice, Choice->getTerminator());
  ValueToValueMapTy CopyOf;
  CopyOf[Counted.Preheader] = Choice;
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *Block : Body.blocks()) {
    Copies.push_back(
        CloneBasicBlock(Block, CopyOf, ".long", Block->getParent()));
    CopyOf[Block] = Copies.back();
    int64_t Work = Costs.OfBlock.lookup(Block);
    Costs.OfBlock[Copies.back()] = Work;
  }
  remapInstructionsInBlocks(Copies, CopyOf);
  for (auto [Block, Copy] : zip_equal(Body.blocks(), Copies))
    for (BasicBlock *Next : successors(Block))
      if (!Body.contains(Next))
        for (PHINode &Phi : Next->phis()) {
          Value *Result = Phi.getIncomingValueForBlock(Block);
          Value *OfCopy = CopyOf.lookup(Result);
          Phi.addIncoming(OfCopy ? OfCopy : Result, Copy);
        }

  Instruction *Jump = Choice->getTerminator();
  IRBuilder<> Builder(Jump);
  Builder.CreateCondBr(
      Builder.CreateICmpULT(Counted.Repeats, Builder.getInt64(Limit)),
      Counted.Preheader, cast<BasicBlock>(CopyOf[Counted.Header]));
  Jump->eraseFromParent();
}

std::vector<CountedLoop>
prepareCountedLoops(Function &F, WorkCosts &Costs,
                    const TargetLibraryInfo &Libraries) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  AssumptionCache Assumptions(F);
  TargetLibraryInfo OwnLibraries = Libraries;
  std::vector<CountedLoop> Found;
  // Each loop that needs a copy, with its index in Found and its limit.
  SmallVector<std::tuple<Loop *, size_t, uint64_t>> Long;
  {
    ScalarEvolution Evolution(F, OwnLibraries, Assumptions, Dominators, Loops);
    auto Expander = makeExpander<SCEVExpander>(Evolution);
    Type *Word = Type::getInt64Ty(F.getContext());
    for (Loop *Body : Loops.getLoopsInPreorder()) {
      if (!Body->isInnermost() || !Body->getLoopLatch() ||
          !Body->isSafeToClone() || !hasFixedWork(*Body, Costs))
        continue;
      const SCEV *Repeats = Evolution.getBackedgeTakenCount(Body);
      if (isa<SCEVCouldNotCompute>(Repeats) ||
          Evolution.getTypeSizeInBits(Repeats->getType()) > 64 ||
          !(Body->getLoopPreheader() ||
            InsertPreheaderForLoop(Body, &Dominators, &Loops, nullptr,
                                   /*PreserveLCSSA=*/false)))
        continue;
      Instruction *Entry = Body->getLoopPreheader()->getTerminator();
      if (!Expander.isSafeToExpandAt(Repeats, Entry))
        continue;
      int64_t Work = 1;
      for (BasicBlock *Block : Body->blocks())
        Work += Costs.OfBlock.lookup(Block);
      uint64_t Limit = MostPendingWork / Work;
      if (Evolution.getUnsignedRangeMax(Repeats).uge(Limit))
        Long.emplace_back(Body, Found.size(), Limit);
      Value *Count = Expander.expandCodeFor(
          Evolution.getNoopOrZeroExtend(Repeats, Word), Word, Entry);
      // The count may be a result of an earlier loop. Only its uses learn of
      // that loop's copy, so it gets one here.
      if (isa<Instruction>(Count))
        Count = IRBuilder<>(Entry).CreateFreeze(Count);
      Found.push_back(
          {Entry->getParent(), Body->getHeader(), Body->getLoopLatch(), Count});
    }
  }
  // The analyses do not know of the copies, so all that needs them comes first.
  for (const auto &[Body, Index, Limit] : Long)
    formLCSSA(*Body, Dominators, &Loops, /*SE=*/nullptr);
  for (const auto &[Body, Index, Limit] : Long)
    addCopyForLongRuns(*Body, Found[Index], Limit, Costs);
  return Found;
}

} // namespace cygnet
