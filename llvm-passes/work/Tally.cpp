//===- Tally.cpp - A function's running sum of work -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "work/Tally.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cygnet {

namespace {
class Tally {
public:
  Tally(Function &F, const WorkCosts &Costs)
      : F(F), Costs(Costs), Order(&F), Dominators(F), Loops(Dominators),
        Branches(F, Loops, /*TLI=*/nullptr, &Dominators),
        Frequencies(F, Branches, Loops),
        Builder(F.getContext(), ConstantFolder(),
                IRBuilderCallbackInserter([this](Instruction *Added) {
                  Arithmetic.emplace_back(Added);
                })) {}

  std::vector<Flush> emit(ArrayRef<CountedLoop> Counted) &&;

private:
  /// The work that is not yet on the path is the sum and the offset together.
  struct Pending {
    Value *Sum = nullptr;
    int64_t Offset = 0;
  };

  void findTestedBlocks(ArrayRef<CountedLoop> Counted);
  Pending begin(BasicBlock &Block);
  Pending pass(BasicBlock &Block, Pending Now);
  void join(BasicBlock &Block, const CountedLoop *Counted);
  void simplify();
  Value *add(Value *Sum, Value *More) {
    return Sum == nothing()    ? More
           : More == nothing() ? Sum
                               : Builder.CreateAdd(Sum, More);
  }
  Value *nothing() { return Builder.getInt64(0); }

  Function &F;
  const WorkCosts &Costs;
  ReversePostOrderTraversal<Function *> Order;
  DominatorTree Dominators;
  LoopInfo Loops;
  BranchProbabilityInfo Branches;
  BlockFrequencyInfo Frequencies;
  SmallVector<WeakVH, 0> Arithmetic;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Builder;
  SmallPtrSet<BasicBlock *, 8> Tested;
  DenseMap<BasicBlock *, Pending> AtStart, AtEnd;
  std::vector<Flush> Flushes;
};

/// The state of a depth-first search that tells the blocks on its stack from
/// those that it has finished.
struct SearchState : SmallPtrSet<BasicBlock *, 32> {
  void completed(BasicBlock *Block) { Finished.insert(Block); }
  SmallPtrSet<BasicBlock *, 32> Finished;
};
} // namespace

/// Finds a block in each cycle that has no flush and is no counted loop.
void Tally::findTestedBlocks(ArrayRef<CountedLoop> Counted) {
  SearchState Seen;
  for (BasicBlock *Block : Order)
    if (any_of(*Block, [&](Instruction &I) { return Costs.needsFlush(I); })) {
      Seen.insert(Block);
      Seen.completed(Block);
    }
  // A test in the block of a computed `goto` would keep the code generator from
  // giving each of an interpreter's handlers a copy of that jump.
  for (BasicBlock *Start : Order)
    for (BasicBlock *Block : depth_first_ext(Start, Seen))
      for (BasicBlock *Next : successors(Block))
        if (Seen.contains(Next) && !Seen.Finished.contains(Next))
          Tested.insert(isa<IndirectBrInst>(Next->getTerminator()) ? Block
                                                                   : Next);
  for (const CountedLoop &Known : Counted)
    Tested.erase(Known.Header);
}

Tally::Pending Tally::begin(BasicBlock &Block) {
  if (Block.isEntryBlock())
    return {nothing(), 0};
  if (BasicBlock *Only = Block.getUniquePredecessor())
    return AtEnd[Only];
  // The tree has the most frequent edge. A computed `goto` comes first, since
  // all its edges would need their sums before the jump.
  std::pair<bool, BlockFrequency> Best;
  int64_t Offset = 0;
  for (BasicBlock *Earlier : predecessors(&Block)) {
    auto Known = AtEnd.find(Earlier);
    std::pair Rank(isa<IndirectBrInst>(Earlier->getTerminator()),
                   Frequencies.getBlockFreq(Earlier) *
                       Branches.getEdgeProbability(Earlier, &Block));
    if (Known != AtEnd.end() && Rank >= Best)
      std::tie(Best, Offset) = std::pair(Rank, Known->second.Offset);
  }
  Builder.SetInsertPoint(&Block, Block.begin());
  return {Builder.CreatePHI(Builder.getInt64Ty(), pred_size(&Block), "work"),
          Offset};
}

Tally::Pending Tally::pass(BasicBlock &Block, Pending Now) {
  constexpr uint64_t SeldomRatio = 64;
  bool IsSeldom = Frequencies.getBlockFreq(&Block).getFrequency() <
                  Frequencies.getEntryFreq().getFrequency() / SeldomRatio;
  SmallVector<Instruction *> Code(make_pointer_range(Block));
  if (Tested.contains(&Block)) {
    Builder.SetInsertPoint(&*Block.getFirstInsertionPt());
    auto *Left = cast<Instruction>(Builder.CreateFreeze(Now.Sum));
    Flushes.push_back({Left, Now.Sum, Flush::IfLarge});
    Now.Sum = Left;
  }
  auto AddLength = [&](Value *Bytes, Instruction *Next) {
    Builder.SetInsertPoint(Next);
    Now.Sum = add(Now.Sum, Builder.CreateLShr(Builder.CreateZExtOrTrunc(
                                                  Bytes, Builder.getInt64Ty()),
                                              Log2OfBytesPerUnit));
  };
  Now.Offset += Costs.OfBlock.lookup(&Block);
  for (Instruction *I : Code) {
    Value *Length = Costs.variableLength(*I);
    if (Length && Length != I)
      AddLength(Length, I);
    if (Costs.needsFlush(*I)) {
      Builder.SetInsertPoint(I);
      Flushes.push_back({I, add(Now.Sum, Builder.getInt64(Now.Offset)),
                         IsSeldom ? Flush::Seldom : Flush::Often});
      Now = {nothing(), 0};
    }
    if (Length == I)
      AddLength(Length, I->getNextNode());
  }
  return Now;
}

/// Gives the sum at the start of \p Block its value for each edge.
void Tally::join(BasicBlock &Block, const CountedLoop *Counted) {
  auto *Phi = cast<PHINode>(AtStart[&Block].Sum);
  auto GainFrom = [&](BasicBlock *Earlier) {
    return Builder.getInt64(AtEnd[Earlier].Offset - AtStart[&Block].Offset);
  };
  SmallDenseMap<BasicBlock *, Value *> Sums;
  for (BasicBlock *Earlier : predecessors(&Block)) {
    Value *&Sum = Sums[Earlier];
    if (!Sum && AtEnd.contains(Earlier)) {
      Builder.SetInsertPoint(Earlier->getTerminator());
      Value *Gain = GainFrom(Earlier);
      if (Counted)
        Gain = Earlier == Counted->Latch
                   ? nothing()
                   : add(Gain, Builder.CreateMul(Counted->Repeats,
                                                 GainFrom(Counted->Latch)));
      Sum = add(AtEnd[Earlier].Sum, Gain);
    }
    Phi->addIncoming(Sum ? Sum : nothing(), Earlier);
  }
}

/// Most sums are constants, which shows only once all edges are known.
void Tally::simplify() {
  SimplifyQuery Query(F.getParent()->getDataLayout());
  for (bool HasChanged = true; std::exchange(HasChanged, false);)
    for (Value *Added : Arithmetic)
      if (auto *I = cast_or_null<Instruction>(Added); I && !isa<FreezeInst>(I))
        if (Value *Simpler = simplifyInstruction(I, Query)) {
          I->replaceAllUsesWith(Simpler);
          I->eraseFromParent();
          HasChanged = true;
        }
  erase_if(Flushes, [&](const Flush &Planned) {
    return Planned.When != Flush::IfLarge && Planned.Sum == nothing();
  });
}

std::vector<Flush> Tally::emit(ArrayRef<CountedLoop> Counted) && {
  findTestedBlocks(Counted);
  for (BasicBlock *Block : Order) {
    Pending Start = AtStart[Block] = begin(*Block);
    AtEnd[Block] = pass(*Block, Start);
  }
  DenseMap<BasicBlock *, const CountedLoop *> ByHeader;
  for (const CountedLoop &Known : Counted)
    ByHeader[Known.Header] = &Known;
  for (BasicBlock *Block : Order)
    if (!Block->isEntryBlock() && !Block->getUniquePredecessor())
      join(*Block, ByHeader.lookup(Block));
  simplify();
  return std::move(Flushes);
}

std::vector<Flush> tallyWork(Function &F, const WorkCosts &Costs,
                             ArrayRef<CountedLoop> Loops) {
  return Tally(F, Costs).emit(Loops);
}

} // namespace cygnet
