//===- RowForwarding.cpp - Joining probes that follow each other ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "library/RowForwarding.h"
#include "emit/path/ThreadSlots.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace cygnet {

/// A row is reused only this far from its last access, or it would hold a
/// register for too long.
static constexpr unsigned MostInstructionsBeforeLoad = 40;
/// A store is removed only this close before the next, since the time of the
/// instructions between them then goes to the library call.
static constexpr unsigned MostInstructionsAfterStore = 8;

static Value *accessedRow(Instruction &Access) {
  auto *Store = dyn_cast<StoreInst>(&Access);
  return Store ? Store->getValueOperand() : &Access;
}

/// Any volatile store outside the stack may change the row, since the optimiser
/// drops the metadata of two stores of the row when it merges them.
static bool mayChangeRow(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->isVolatile() &&
           !isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
}

/// Searches backwards in one block, from \p Last. Returns the first instruction
/// that accesses or may change the row, or the one at which \p Budget ran out,
/// or else null.
static Instruction *searchBack(Instruction *Last, unsigned &Budget) {
  for (Instruction *I = Last; I; I = I->getPrevNode()) {
    if (accessesCurrentRow(*I) || mayChangeRow(*I) || !Budget)
      return I;
    Budget -= !I->isDebugOrPseudoInst();
  }
  return nullptr;
}

/// Returns the value that \p Load would read, or null unless every path to it
/// has an access of the row shortly before.
static Value *findKnownRow(LoadInst &Load) {
  unsigned Budget = MostInstructionsBeforeLoad;
  if (Instruction *Found = searchBack(Load.getPrevNode(), Budget))
    return accessesCurrentRow(*Found) ? accessedRow(*Found) : nullptr;

  SSAUpdater Rows;
  Rows.Initialize(Load.getType(), "");
  SmallSetVector<BasicBlock *, 8> Reached;
  auto ReachPredecessors = [&](BasicBlock *Block) {
    Reached.insert(pred_begin(Block), pred_end(Block));
    return !pred_empty(Block);
  };
  if (!ReachPredecessors(Load.getParent()))
    return nullptr;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    BasicBlock *Block = Reached[Next];
    Instruction *Found = searchBack(Block->getTerminator(), Budget);
    if (Found ? !accessesCurrentRow(*Found) : !ReachPredecessors(Block))
      return nullptr;
    if (Found)
      Rows.AddAvailableValue(Block, accessedRow(*Found));
  }
  return Rows.GetValueInMiddleOfBlock(Load.getParent());
}

/// Returns whether \p I can neither fault nor become a call, as a division or
/// floating-point arithmetic may.
static bool isTrivial(const Instruction &I) {
  if (const auto *Builtin = dyn_cast<IntrinsicInst>(&I))
    return Builtin->isAssumeLikeIntrinsic() ||
           Builtin->getIntrinsicID() == Intrinsic::threadlocal_address;
  return isa<PHINode, GetElementPtrInst, ICmpInst, SelectInst, ZExtInst>(I);
}

static bool isOverwrittenAtOnce(StoreInst &Store) {
  Instruction *I = Store.getNextNode();
  for (unsigned Passed = 0; Passed < MostInstructionsAfterStore;) {
    if (accessesCurrentRow(*I))
      return I != &Store && isa<StoreInst>(I);
    Passed += !I->isDebugOrPseudoInst();
    if (auto *Branch = dyn_cast<BranchInst>(I);
        Branch && Branch->isUnconditional())
      I = &Branch->getSuccessor(0)->front();
    else if (isTrivial(*I))
      I = I->getNextNode();
    else
      return false;
  }
  return false;
}

void forwardRows(Function &F) {
  SmallVector<Instruction *> Accesses(make_pointer_range(
      make_filter_range(instructions(F), accessesCurrentRow)));
  SmallVector<StoreInst *> Stores;
  for (Instruction *Access : Accesses) {
    if (auto *Store = dyn_cast<StoreInst>(Access)) {
      Stores.push_back(Store);
    } else if (Value *Row = findKnownRow(cast<LoadInst>(*Access));
               Row && Row != Access) {
      Access->replaceAllUsesWith(Row);
      Access->eraseFromParent();
    }
  }
  for (StoreInst *Store : Stores)
    if (isOverwrittenAtOnce(*Store))
      Store->eraseFromParent();
}

} // namespace cygnet
