//===- Coroutines.cpp - Resumptions as calls ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/placement/Coroutines.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

static SmallVector<IntrinsicInst *> findIntrinsics(Function &F,
                                                   Intrinsic::ID Id) {
  SmallVector<IntrinsicInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Id)
      Calls.push_back(Call);
  return Calls;
}

static Instruction *findSave(IntrinsicInst *Suspend) {
  auto *Save = dyn_cast<Instruction>(Suspend->getArgOperand(0));
  return Save ? Save : Suspend;
}

/// Returns the blocks from each save to its suspend, and those from a
/// suspension or `coro.end` to the function's end.
static BlockSet findSuspendedBlocks(Function &F) {
  SmallVector<IntrinsicInst *> Suspends =
      findIntrinsics(F, Intrinsic::coro_suspend);
  SmallVector<BasicBlock *> Leaving, Saving;
  for (IntrinsicInst *Suspend : Suspends)
    SplitBlock(findSave(Suspend)->getParent(), findSave(Suspend));
  for (IntrinsicInst *End : findIntrinsics(F, Intrinsic::coro_end))
    Leaving.push_back(SplitBlock(End->getParent(), End));

  BlockSet Suspended;
  for (IntrinsicInst *Suspend : Suspends) {
    Suspended.insert(findSave(Suspend)->getParent());
    Saving.push_back(Suspend->getParent());
    if (auto *Switch =
            dyn_cast<SwitchInst>(Suspend->getParent()->getTerminator()))
      Leaving.push_back(Switch->getDefaultDest());
  }
  while (!Saving.empty())
    if (BasicBlock *Block = Saving.pop_back_val();
        Suspended.insert(Block).second)
      append_range(Saving, predecessors(Block));
  while (!Leaving.empty())
    if (BasicBlock *Block = Leaving.pop_back_val();
        Suspended.insert(Block).second)
      append_range(Leaving, successors(Block));
  return Suspended;
}

BlockSet splitAtSuspensions(Function &F,
                            SmallVectorImpl<Instruction *> &Entries,
                            SmallVectorImpl<Instruction *> &Exits) {
  assert(F.isPresplitCoroutine() && "only a coroutine suspends");
  BlockSet Suspended = findSuspendedBlocks(F);
  SmallVector<std::pair<BasicBlock *, SmallSetVector<BasicBlock *, 4>>>
      Crossings;
  for (BasicBlock &Block : F) {
    SmallSetVector<BasicBlock *, 4> CrossingEdges;
    for (BasicBlock *From : predecessors(&Block))
      if (Suspended.contains(From) != Suspended.contains(&Block))
        CrossingEdges.insert(From);
    if (!CrossingEdges.empty())
      Crossings.emplace_back(&Block, std::move(CrossingEdges));
  }

  for (auto &[Block, CrossingEdges] : Crossings) {
    bool IsExit = Suspended.contains(Block);
    BasicBlock *Border =
        SplitBlockPredecessors(Block, CrossingEdges.getArrayRef(), ".cygnet");
    (IsExit ? Exits : Entries).push_back(Border->getTerminator());
    Suspended.insert(Border);
    if (LandingPadInst *Pad = Border->getLandingPadInst())
      Pad->setCleanup(true);
    // Splitting a landing pad makes a second new block, for the other edges.
    if (IsExit)
      Suspended.insert(pred_begin(Block), pred_end(Block));
  }
  return Suspended;
}

bool endsCoroutine(const Instruction &Exit) {
  const BasicBlock *Next = Exit.getParent()->getSingleSuccessor();
  auto IsPause = [](const Value *Candidate) {
    const auto *Call = dyn_cast<IntrinsicInst>(Candidate);
    return Call && Call->getIntrinsicID() == Intrinsic::coro_suspend &&
           cast<Constant>(Call->getArgOperand(1))->isNullValue();
  };
  // The block starts with a suspension, or with its save.
  return !Next ||
         !(IsPause(&Next->front()) || any_of(Next->front().users(), IsPause));
}

} // namespace cygnet
