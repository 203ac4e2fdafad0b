//===- QuietBlocks.cpp - The parts of a function without calls ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/QuietBlocks.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cygnet {

/// Whether the machine code of \p I may have a call, or take long.
static bool mayCall(const Instruction &I) {
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I)) {
    constexpr uint64_t MostInlineBytes = 64;
    const auto *Bytes = dyn_cast<ConstantInt>(Copy->getLength());
    return !Bytes || Bytes->getZExtValue() > MostInlineBytes;
  }
  if (const auto *Builtin = dyn_cast<IntrinsicInst>(&I))
    return !Builtin->isAssumeLikeIntrinsic() &&
           !is_contained({Intrinsic::fabs, Intrinsic::fmuladd},
                         Builtin->getIntrinsicID()) &&
           (Builtin->getType()->isFPOrFPVectorTy() ||
            !Builtin->doesNotAccessMemory());
  return isa<CallBase, ResumeInst>(I) || I.isEHPad() ||
         I.getOpcode() == Instruction::FRem || I.getType()->isFP128Ty() ||
         (I.isIntDivRem() && I.getType()->isIntegerTy(128));
}

static bool isBusyItself(const BasicBlock &Block) {
  constexpr long LongBlock = 100;
  return Block.sizeWithoutDebug() >= LongBlock || any_of(Block, mayCall);
}

QuietBlocks findQuietBlocks(Function &F) {
  // No code can go on the edges of these.
  if (any_of(F, [](const BasicBlock &Block) {
        return isa<IndirectBrInst, CallBrInst>(Block.getTerminator());
      }))
    return {};
  df_iterator_default_set<BasicBlock *> After, Before;
  for (auto Part = scc_begin(&F); !Part.isAtEnd(); ++Part)
    if (BasicBlock *Block = Part->front();
        Part.hasCycle() || isBusyItself(*Block)) {
      llvm::for_each(depth_first_ext(Block, After), [](BasicBlock *) {});
      llvm::for_each(inverse_depth_first_ext(Block, Before),
                     [](BasicBlock *) {});
    }
  df_iterator_default_set<BasicBlock *> Busy;
  for (BasicBlock &Block : F)
    if (After.count(&Block) && Before.count(&Block))
      Busy.insert(&Block);

  QuietBlocks Quiet;
  for (BasicBlock &Block : F) {
    bool IsBusy = Busy.count(&Block);
    if (!IsBusy)
      Quiet.Blocks.push_back(&Block);
    Quiet.Borders += any_of(predecessors(&Block), [&](BasicBlock *Earlier) {
      return Busy.count(Earlier) != IsBusy;
    });
  }
  // The walk passes no block that is in the set already.
  bool ReturnsQuietly =
      any_of(depth_first_ext(&F.getEntryBlock(), Busy), [](BasicBlock *Block) {
        return isa<ReturnInst>(Block->getTerminator());
      });
  return ReturnsQuietly ? Quiet : QuietBlocks();
}

} // namespace cygnet
