//===- Costs.cpp - The work of each block ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "work/Costs.h"
#include "emit/path/ThreadSlots.h"
#include "facts/CallGraph.h"
#include "library/KnownFunctions.h"
#include "work/Frames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cygnet {

/// The work of allocating a block, and of freeing it later.
static constexpr int64_t AllocationWork = 20;

static constexpr int64_t JumpTableWork = 8, JoinedConditionsWork = 4;

static bool callsWithPrefix(const Instruction &I, StringRef Prefix) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getCalledOperand()->getName().starts_with(Prefix);
}

/// Whether the code after \p I may run on another path than the code before it,
/// or may be recorded where that is not.
static bool mayChangePath(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return (isa<StoreInst>(I) && accessesCurrentRow(I)) ||
         callsWithPrefix(I, "__cygnet") || callsWithPrefix(I, "cygnet_") ||
         (Call && Call->hasFnAttr(Attribute::ReturnsTwice));
}

/// Returns the instructions of probes, and those that serve only them.
static SmallPtrSet<const Value *, 32> findProbeCode(const Function &F) {
  SmallPtrSet<const Value *, 32> Found;
  auto IsFound = [&](const Value *Other) { return Found.contains(Other); };
  for (const BasicBlock &Block : reverse(F))
    for (const Instruction &I : reverse(Block))
      if (I.hasMetadata(LLVMContext::MD_nosanitize) ||
          callsWithPrefix(I, "__cygnet") ||
          (!I.use_empty() && !isa<CallBase>(I) && all_of(I.users(), IsFound)))
        Found.insert(&I);
  return Found;
}

Value *WorkCosts::lengthOf(Instruction &I) const {
  if (auto *Builtin = dyn_cast<MemIntrinsic>(&I))
    return Builtin->getLength();
  auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  LibFunc Known = NotLibFunc;
  if (!Callee || !Callee->isDeclaration() ||
      Call->arg_size() < Callee->arg_size() ||
      !Libraries.getLibFunc(*Callee, Known))
    return nullptr;
  if (is_contained({LibFunc_strlen, LibFunc_strnlen}, Known))
    return Call->isMustTailCall() ? nullptr : Call;
  return is_contained({LibFunc_memcpy, LibFunc_mempcpy, LibFunc_memmove,
                       LibFunc_memset, LibFunc_memcpy_chk, LibFunc_memmove_chk,
                       LibFunc_memset_chk, LibFunc_memcmp, LibFunc_bcmp},
                      Known)
             ? Call->getArgOperand(2)
             : nullptr;
}

Value *WorkCosts::variableLength(Instruction &I) const {
  Value *Length = lengthOf(I);
  return isa_and_present<ConstantInt>(Length) ? nullptr : Length;
}

int64_t WorkCosts::fixedWork(Instruction &I,
                             const TargetTransformInfo &Target) const {
  if (I.isDebugOrPseudoInst() || isa<PHINode>(I))
    return 0;
  // Only a jump to a join can be a real one. So splitting a block is free.
  if (isa<BranchInst>(I) && I.getNumSuccessors() == 1)
    return !I.getSuccessor(0)->getSinglePredecessor();
  // The model takes a jump through a table, or a chain of tests, for one
  // branch.
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    return std::min<int64_t>(2 * Switch->getNumCases(), JumpTableWork);
  // Both conditions must first be turned from flags into values.
  if (I.getType()->isIntegerTy(1) && isa<SelectInst, BinaryOperator>(I))
    return JoinedConditionsWork;
  // An instruction that overwrites its operand needs a copy if that lives on.
  if (isa<BinaryOperator>(I) && I.getType()->isIntegerTy() &&
      I.getOpcode() != Instruction::Add && !I.isIntDivRem() &&
      !isa<Constant>(I.getOperand(0)) && !I.getOperand(0)->hasOneUse())
    return 2;
  InstructionCost Cost =
      Target.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize);
  int64_t Work = Cost.isValid() ? *std::optional<int64_t>(Cost.getValue()) : 1;
  if (const auto *Length = dyn_cast_or_null<ConstantInt>(lengthOf(I)))
    Work += Length->getLimitedValue(uint64_t{1} << 48) >> Log2OfBytesPerUnit;
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (Callee && Callee->isDeclaration() &&
      (Call->hasFnAttr(Attribute::AllocSize) ||
       describeLibraryFunction(Callee->getName()).hasBytes()))
    Work += AllocationWork;
  return Work;
}

static bool mayLeave(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return mayChangePath(I) || Call->mayThrow() || isInTailPosition(*Call) ||
           Call->isMustTailCall() ||
           (!Call->willReturn() && !Call->isInlineAsm());
  return isa<InvokeInst, ReturnInst, ResumeInst, UnreachableInst>(I) ||
         mayChangePath(I);
}

/// Code in a block that tail calls return through would make them ordinary
/// calls. So the block's work goes to its predecessors, which all flush.
void WorkCosts::keepTailCalls(BasicBlock &Return) {
  auto EndsInTailCall = [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      const auto *Call = dyn_cast<CallInst>(&I);
      return Call && isInTailPosition(*Call);
    });
  };
  SmallSetVector<BasicBlock *, 4> WithCall, Others;
  for (BasicBlock *Earlier : predecessors(&Return))
    (EndsInTailCall(Earlier) ? WithCall : Others).insert(Earlier);
  // No block can go on the edges of these.
  if (WithCall.empty() || any_of(Others, [](const BasicBlock *Block) {
        return isa<IndirectBrInst, CallBrInst>(Block->getTerminator());
      }))
    return;
  if (!Others.empty()) {
    WithCall.insert(SplitBlockPredecessors(&Return, Others.getArrayRef(), ""));
    Flushing.insert(WithCall.back()->getTerminator());
  }
  int64_t Work = std::exchange(OfBlock[&Return], 0);
  for (BasicBlock *Earlier : WithCall)
    OfBlock[Earlier] += Work;
}

WorkCosts::WorkCosts(Function &F, const TargetTransformInfo &Target,
                     const TargetLibraryInfo &Libraries)
    : Libraries(Libraries) {
  auto [FrameBlock, FrameWork] = estimateFrame(F);
  // The code generator often fails to put the frame off, so half counts at
  // once.
  OfBlock[&F.getEntryBlock()] = FrameWork / 2;
  OfBlock[FrameBlock] += FrameWork - FrameWork / 2;
  SmallVector<Instruction *> Borders;
  for (Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallInst>(&I);
        mayChangePath(I) && !I.isTerminator() &&
        !(Call && Call->isMustTailCall()))
      Borders.push_back(&I);
  for (Instruction *Border : reverse(Borders))
    SplitBlock(Border->getParent(), Border->getNextNode());

  SmallPtrSet<const Value *, 32> OfProbes = findProbeCode(F);
  for (Instruction &I : instructions(F)) {
    if (!OfProbes.contains(&I))
      OfBlock[I.getParent()] += fixedWork(I, Target);
    if (mayLeave(I))
      Flushing.insert(&I);
  }
  for (BasicBlock *Block : SmallVector<BasicBlock *>(make_pointer_range(F)))
    if (isa<ReturnInst>(Block->getTerminator()))
      keepTailCalls(*Block);
}

} // namespace cygnet
