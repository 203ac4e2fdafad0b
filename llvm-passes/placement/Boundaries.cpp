//===- Boundaries.cpp - Where a function begins and ends ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "placement/Boundaries.h"
#include "placement/Coroutines.h"
#include "placement/Safety.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cygnet {

static bool supportsLandingPads(const Module &M) {
  Triple Target(M.getTargetTriple());
  return !isGpu(M) && !Target.isOSWindows() && !Target.isWasm() &&
         !Target.isBPF() && Target.getArch() != Triple::avr;
}

BoundaryFinder::BoundaryFinder(Module &M)
    : HasLandingPads(supportsLandingPads(M)) {
  for (Function &F : M) {
    if (!Personality && F.hasPersonalityFn())
      Personality = F.getPersonalityFn();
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
/// Where there is none yet, C's runs cleanups and needs no C++ library.
Constant *BoundaryFinder::personality(Module &M) {
  if (!Personality)
    Personality = cast<Constant>(
        M.getOrInsertFunction(
             getEHPersonalityName(EHPersonality::GNU_C),
             FunctionType::get(Type::getInt32Ty(M.getContext()), true))
            .getCallee());
  return Personality;
}

/// Sends what \p Calls throw to a new landing pad, and gives its `resume`.
Instruction *BoundaryFinder::catchUnwinding(Function &F,
                                            ArrayRef<CallInst *> Calls) {
  if (!F.hasPersonalityFn())
    F.setPersonalityFn(personality(*F.getParent()));
  auto Existing = find_if(F, [](BasicBlock &B) { return B.isLandingPad(); });
  IRBuilder<> Builder(BasicBlock::Create(F.getContext(), "cygnet.unwind", &F));
  LandingPadInst *Pad = Builder.CreateLandingPad(
      Existing == F.end()
          ? StructType::get(Builder.getPtrTy(), Builder.getInt32Ty())
          : Existing->getLandingPadInst()->getType(),
      0);
  Pad->setCleanup(true);
  Instruction *Resume = Builder.CreateResume(Pad);
  // Backwards, so that each split moves few instructions.
  for (CallInst *Call : reverse(Calls))
    changeToInvokeAndSplitBasicBlock(Call, Pad->getParent());
  return Resume;
}

static CallBase *findCallTo(Function &F, StringRef Symbol) {
  if (Function *Callee = F.getParent()->getFunction(Symbol))
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledOperand() == Callee)
        return Call;
  return nullptr;
}

/// An OpenMP kernel's workers wait inside `__kmpc_target_init`, and then leave
/// without running the region.
static BasicBlock *findKernelBody(Function &F) {
  CallBase *Init = findCallTo(F, "__kmpc_target_init");
  auto *Branch =
      Init ? dyn_cast<BranchInst>(Init->getParent()->getTerminator()) : nullptr;
  return Branch && Branch->isConditional() ? Branch->getSuccessor(0) : nullptr;
}

Instruction *findStart(Function &F) {
  if (BasicBlock *Body = findKernelBody(F))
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

Boundaries BoundaryFinder::prepare(Function &F) {
  Boundaries Found;
  Found.Entries.push_back(findStart(F));
  if (findKernelBody(F)) {
    if (CallBase *End = findCallTo(F, "__kmpc_target_deinit"))
      Found.Exits.push_back(End);
    return Found;
  }

  BlockSet Outside;
  if (F.isPresplitCoroutine())
    Outside = splitAtSuspensions(F, Found);
  SmallVector<CallInst *> Throwing;
  for (BasicBlock &Block : F) {
    if (Outside.contains(&Block))
      continue;
    CallInst *TailCall = Block.getTerminatingMustTailCall();
    if (TailCall)
      Found.Exits.push_back(TailCall);
    else if (isa<ReturnInst, ResumeInst>(Block.getTerminator()))
      Found.Exits.push_back(Block.getTerminator());
    if (LandingPadInst *Pad = Block.getLandingPadInst()) {
      // Or an exception of another type would pass without stopping here.
      Pad->setCleanup(true);
      Found.Landings.push_back(Pad->getNextNode());
    }
    if (HasLandingPads && !F.doesNotThrow())
      for (Instruction &I : Block)
        if (&I != TailCall && mayUnwind(I))
          Throwing.push_back(cast<CallInst>(&I));
  }
  if (Throwing.empty())
    return Found;

  // A call that becomes an invoke is a new instruction, in the same block.
  SmallVector<std::pair<Instruction **, BasicBlock *>> Replaced;
  for (Instruction *&Place :
       concat<Instruction *>(Found.Entries, Found.Landings))
    if (mayUnwind(*Place))
      Replaced.emplace_back(&Place, Place->getParent());
  Found.Exits.push_back(catchUnwinding(F, Throwing));
  for (auto [Place, Block] : Replaced)
    *Place = Block->getTerminator();
  return Found;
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

bool isJumpTarget(const CallBase &Call) {
  return !Call.isMustTailCall() &&
         (Call.hasFnAttr(Attribute::ReturnsTwice) ||
          Call.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp ||
          Call.getCalledOperand()->getName() == "swapcontext");
}

} // namespace cygnet
