//===- Boundaries.cpp - Where a function begins and ends ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/placement/Boundaries.h"
#include "cygnet/EntryPoints.h"
#include "emit/placement/Coroutines.h"
#include "facts/OpenMPNames.h"
#include "facts/Target.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cygnet {

/// This marks the landing pads that the program itself does not have.
static constexpr StringRef AddedPadMetadata = "cygnet.pad";

/// Returns the personality that \p F would have without Cygnet. The name of the
/// routine of emit/path/Personality.h ends in that of the routine it wraps.
static Constant *usualPersonality(Function &F) {
  StringRef Name = F.getPersonalityFn()->getName();
  return Name.consume_front(CYGNET_ENTRY_NAME(personality))
             ? F.getParent()->getFunction(Name)
             : F.getPersonalityFn();
}

BoundaryFinder::BoundaryFinder(Module &M)
    : HasLandingPads(supportsLandingPads(M)) {
  // Assume that no definition unwinds. Then take out those that may, and in
  // turn their callers.
  for (Function &F : M) {
    if (!Personality && F.hasPersonalityFn() &&
        F.getPersonalityFn()->getName() != CYGNET_ENTRY_NAME(pass_exception))
      Personality = usualPersonality(F);
    if (!F.isDeclaration() && !F.isInterposable() && !F.doesNotThrow())
      NeverUnwind.insert(&F);
  }
  SmallVector<const Function *> Unwinding;
  for (Function &F : M)
    if (NeverUnwind.contains(&F) &&
        any_of(instructions(F), [&](const Instruction &I) {
          return mayUnwind(I) || isa<InvokeInst>(I);
        }))
      Unwinding.push_back(&F);
  while (!Unwinding.empty()) {
    const Function *F = Unwinding.pop_back_val();
    if (!NeverUnwind.erase(F))
      continue;
    for (const User *Reference : F->users())
      if (const auto *Call = dyn_cast<CallInst>(Reference))
        if (Call->getCalledFunction() == F && !Call->doesNotThrow())
          Unwinding.push_back(Call->getFunction());
  }
}

bool BoundaryFinder::mayUnwind(const Instruction &I) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->doesNotThrow() ||
      NeverUnwind.contains(Call->getCalledFunction()))
    return false;
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return Asm->canThrow();
  return !isa<IntrinsicInst>(Call) ||
         Call->getIntrinsicID() == Intrinsic::coro_resume ||
         Call->getIntrinsicID() == Intrinsic::coro_destroy;
}

/// Functions with different personalities cannot be inlined into each other.
/// So this returns the module's own if it has one. Otherwise it returns
/// `__gcc_personality_v0`, which runs cleanups and needs no C++ library.
Constant *BoundaryFinder::personality(Module &M) {
  if (!Personality)
    Personality = cast<Constant>(
        M.getOrInsertFunction(
             getEHPersonalityName(EHPersonality::GNU_C),
             FunctionType::get(Type::getInt32Ty(M.getContext()), true))
            .getCallee());
  return Personality;
}

/// Sends what \p Calls throw to a new landing pad, and returns its `resume`.
Instruction *BoundaryFinder::catchUnwinding(Function &F,
                                            ArrayRef<CallInst *> Calls) {
  assert(HasLandingPads && !Calls.empty() && "nothing can unwind here");
  if (!F.hasPersonalityFn())
    F.setPersonalityFn(personality(*F.getParent()));
  auto Existing =
      find_if(F, [](BasicBlock &Block) { return Block.isLandingPad(); });
  IRBuilder<> Builder(BasicBlock::Create(F.getContext(), "cygnet.unwind", &F));
  LandingPadInst *Pad = Builder.CreateLandingPad(
      Existing == F.end()
          ? StructType::get(Builder.getPtrTy(), Builder.getInt32Ty())
          : Existing->getLandingPadInst()->getType(),
      0);
  Pad->setCleanup(true);
  Pad->setMetadata(AddedPadMetadata, MDNode::get(F.getContext(), {}));
  Instruction *Resume = Builder.CreateResume(Pad);
  // Going backwards, each split of a block moves few instructions.
  for (CallInst *Call : reverse(Calls))
    changeToInvokeAndSplitBasicBlock(Call, Pad->getParent());
  return Resume;
}

Instruction *prepareStart(Function &F) {
  if (BasicBlock *Body = openmp::findKernelBody(F))
    return &*Body->getFirstInsertionPt();
  // A probe may split the entry block, which must keep its allocas.
  BasicBlock &Entry = F.getEntryBlock();
  auto IsStaticAlloca = [](Instruction &I) {
    auto *Slot = dyn_cast<AllocaInst>(&I);
    return Slot && Slot->isStaticAlloca();
  };
  BasicBlock::iterator Start = find_if_not(Entry, IsStaticAlloca);
  for (Instruction &I : make_early_inc_range(make_range(Start, Entry.end())))
    if (IsStaticAlloca(I))
      I.moveBefore(Entry, Start);
  return &*Start;
}

Boundaries BoundaryFinder::prepare(Function &F, bool ExitsWhenUnwinding) {
  Boundaries Bounds;
  Bounds.Entries.push_back(prepareStart(F));
  if (openmp::findKernelBody(F)) {
    if (CallBase *End = openmp::findKernelEnd(F))
      Bounds.Exits.push_back(End);
    return Bounds;
  }

  BlockSet Suspended;
  if (F.isPresplitCoroutine())
    Suspended = splitAtSuspensions(F, Bounds.Entries, Bounds.Exits);
  SmallVector<CallInst *> Throwing;
  for (BasicBlock &Block : F) {
    if (Suspended.contains(&Block))
      continue;
    CallInst *TailCall = Block.getTerminatingMustTailCall();
    if (TailCall)
      Bounds.Exits.push_back(TailCall);
    else if (isa<ReturnInst>(Block.getTerminator()) ||
             (ExitsWhenUnwinding && isa<ResumeInst>(Block.getTerminator())))
      Bounds.Exits.push_back(Block.getTerminator());
    if (LandingPadInst *Pad = Block.getLandingPadInst()) {
      // Unless the pad is a cleanup, an exception that it does not catch would
      // leave the function without reaching an exit.
      Pad->setCleanup(Pad->isCleanup() || ExitsWhenUnwinding);
      Bounds.Landings.push_back(Pad->getNextNode());
    }
    if (ExitsWhenUnwinding && HasLandingPads && !F.doesNotThrow())
      for (Instruction &I : Block)
        if (&I != TailCall && mayUnwind(I))
          Throwing.push_back(cast<CallInst>(&I));
  }
  if (Throwing.empty())
    return Bounds;

  // A boundary may be a call that is about to become an invoke. The invoke is a
  // new instruction, at the end of the call's block.
  SmallVector<std::pair<Instruction **, BasicBlock *>> Replaced;
  for (Instruction *&Position :
       concat<Instruction *>(Bounds.Entries, Bounds.Landings))
    if (mayUnwind(*Position))
      Replaced.emplace_back(&Position, Position->getParent());
  // SimplifyCFG compares all invokes of one landing pad with each other, which
  // takes quadratic time, so each pad serves only a few calls.
  constexpr size_t CallsPerPad = 64;
  for (ArrayRef<CallInst *> Rest = Throwing; !Rest.empty();) {
    ArrayRef<CallInst *> Last = Rest.take_back(CallsPerPad);
    Bounds.Exits.push_back(catchUnwinding(F, Last));
    Rest = Rest.drop_back(Last.size());
  }
  for (auto [Position, Block] : Replaced)
    *Position = Block->getTerminator();
  return Bounds;
}

void leaveOutQuietBlocks(Function &F, ArrayRef<BasicBlock *> Quiet,
                         Boundaries &Bounds) {
  SmallPtrSet<BasicBlock *, 16> IsQuiet(Quiet.begin(), Quiet.end());
  Bounds.Entries.clear();
  erase_if(Bounds.Exits,
           [&](Instruction *Exit) { return IsQuiet.count(Exit->getParent()); });
  DominatorTree Dominators(F);
  for (BasicBlock *Block : SmallVector<BasicBlock *>(make_pointer_range(F))) {
    SmallSetVector<BasicBlock *, 4> Across;
    for (BasicBlock *Earlier : predecessors(Block))
      if (IsQuiet.count(Earlier) != IsQuiet.count(Block) &&
          Dominators.isReachableFromEntry(Earlier))
        Across.insert(Earlier);
    if (!Across.empty())
      (IsQuiet.count(Block) ? Bounds.Exits : Bounds.Entries)
          .push_back(SplitBlockPredecessors(Block, Across.getArrayRef(), "")
                         ->getTerminator());
  }
}

bool fillEmptyBlocks(Module &M) {
  bool IsChanged = false;
  for (Function &F : M)
    for (BasicBlock &Block : F) {
      auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator());
      LandingPadInst *Pad =
          Invoke ? Invoke->getUnwindDest()->getLandingPadInst() : nullptr;
      if (!Pad || !Pad->hasMetadata(AddedPadMetadata))
        continue;
      Instruction &Next =
          *find_if_not(*Invoke->getNormalDest(), [](const Instruction &I) {
            return isAssumeLikeIntrinsic(&I);
          });
      if (!isa<UnreachableInst>(Next))
        continue;
      IRBuilder<> Builder(&Next);
      Builder.CreateIntrinsic(Builder.getVoidTy(), Intrinsic::trap, {});
      IsChanged = true;
    }
  return IsChanged;
}

Instruction *placeAfter(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return Call.getNextNode();
  BasicBlock *Next = Invoke->getNormalDest();
  if (!Next->getSinglePredecessor())
    Next = SplitEdge(Invoke->getParent(), Next);
  return &*Next->getFirstInsertionPt();
}

} // namespace cygnet
