//===- Work.cpp - Counting the work of each path --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "work/Work.h"
#include "cygnet/EntryPoints.h"
#include "emit/Attributes.h"
#include "emit/IRHelpers.h"
#include "emit/path/Annexes.h"
#include "facts/CallGraph.h"
#include "work/Tally.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cygnet {

/// A function has the first of these attributes while it waits, and the second
/// while it has provisional code. Their value is a probeName.
static constexpr StringRef DeferredWorkAttribute = CYGNET_ENTRY_NAME(work),
                           ProvisionalWorkAttribute =
                               CYGNET_ENTRY_NAME(provisional_work);
static constexpr StringRef WorkHelperPrefix = "__cygnet_provisional_work_";

void deferWork(const ModulePlan &Planned) {
  if (Planned.Work)
    for (const Plan &Counted : Planned.Functions)
      if (Counted.MayChangeBody)
        Counted.F->addFnAttr(DeferredWorkAttribute, probeName(*Planned.Work));
}

bool hasDeferredWork(const Function &F) {
  return F.hasFnAttribute(DeferredWorkAttribute);
}

/// Removes the attribute \p Kind from \p F, and returns the probe that it
/// names.
static std::optional<Probe> takeWorkAttribute(Function &F, StringRef Kind) {
  if (!F.hasFnAttribute(Kind))
    return std::nullopt;
  std::optional<Probe> Code =
      parseProbeName(F.getFnAttribute(Kind).getValueAsString());
  F.removeFnAttr(Kind);
  return Code;
}

namespace {
/// Emits the code that moves a function's running sum to the current path.
class FlushEmitter {
public:
  explicit FlushEmitter(const Probe &Code) : Code(Code) {}

  /// Emits the code before \p Planned.Before. For a conditional flush, this
  /// returns the sum that is left.
  Value *emit(const Flush &Planned, Value *Sum) const {
    return Code.IsProvisional ? callHelper(Planned, Sum)
                              : emitInline(Planned, Sum);
  }

private:
  Value *emitInline(const Flush &Planned, Value *Sum) const;
  Value *callHelper(const Flush &Planned, Value *Sum) const;

  const Probe &Code;
  /// Without roots, a thread outside all paths still counts its work.
  AnnexCounter Counter{format::Tag::Work, CYGNET_ENTRY_NAME(add_work),
                       CYGNET_ENTRY_NAME(add_work_anywhere),
                       /*SkipsUncollected=*/Code.IsUnderRoots};
};
} // namespace

Value *FlushEmitter::emitInline(const Flush &Planned, Value *Sum) const {
  Instruction *Next = Planned.Before;
  IRBuilder<> Builder(Next);
  Value *Nothing = Builder.getInt64(0);
  if (Planned.When == Flush::Often)
    Counter.add(*Next, Sum);
  else if (Planned.When == Flush::Seldom)
    Counter.addByRuntime(*Next, Sum);
  if (Planned.When != Flush::IfLarge)
    return Nothing;

  BasicBlock *Test = Next->getParent();
  Instruction *Large = SplitBlockAndInsertIfThen(
      Builder.CreateICmpSGT(Sum, Builder.getInt64(MostPendingWork)), Next,
      /*Unreachable=*/false, unlikelyWeights(Next->getContext()));
  Counter.addByRuntime(*Large, Sum);
  Builder.SetInsertPoint(Next);
  PHINode *Left = Builder.CreatePHI(Sum->getType(), 2);
  Left->addIncoming(Sum, Test);
  Left->addIncoming(Nothing, Large->getParent());
  return Left;
}

Value *FlushEmitter::callHelper(const Flush &Planned, Value *Sum) const {
  Module &M = *Planned.Before->getModule();
  bool IsConditional = Planned.When == Flush::IfLarge;
  std::string Symbol = (WorkHelperPrefix + (IsConditional ? "limit" : "add") +
                        (Code.IsUnderRoots ? "_under_roots" : "") + "_layout" +
                        Twine(CYGNET_LAYOUT_VERSION))
                           .str();
  Function *Helper = M.getFunction(Symbol);
  if (!Helper) {
    Type *Word = Sum->getType();
    Helper = &createHelper(M, Symbol, /*IsShared=*/true,
                           FunctionType::get(Word, Word, /*isVarArg=*/false));
    Helper->addFnAttr(Attribute::AlwaysInline);
    ReturnInst *Return =
        IRBuilder<>(&Helper->getEntryBlock()).CreateRet(Helper->getArg(0));
    Return->setOperand(
        0, emitInline(
               {Return, nullptr, IsConditional ? Flush::IfLarge : Flush::Often},
               Helper->getArg(0)));
  }
  IRBuilder<> Builder(M.getContext());
  moveTo(Builder, Planned.Before);
  return Builder.CreateCall(Helper, Sum);
}

static void countWork(Function &F, const Probe &Code,
                      FunctionAnalysisManager &Analyses) {
  admitSideEffects(F);
  const TargetLibraryInfo &Libraries =
      Analyses.getResult<TargetLibraryAnalysis>(F);
  WorkCosts Costs(F, Analyses.getResult<TargetIRAnalysis>(F), Libraries);
  // A copied loop could not be taken back, and is not worth it in slow code.
  std::vector<CountedLoop> Loops;
  if (!Code.IsProvisional && !F.hasOptNone())
    Loops = prepareCountedLoops(F, Costs, Libraries);

  FlushEmitter Flushes(Code);
  for (const Flush &Planned : tallyWork(F, Costs, Loops)) {
    Value *Left = Flushes.emit(Planned, Planned.Sum);
    if (Planned.When == Flush::IfLarge) {
      Planned.Before->replaceAllUsesWith(Left);
      Planned.Before->eraseFromParent();
    }
  }
}

bool countDeferredWork(Module &M, ModuleAnalysisManager &Analyses) {
  bool IsChanged = false;
  for (Function &F : M) {
    std::optional<Probe> Code = takeWorkAttribute(F, DeferredWorkAttribute);
    IsChanged |= Code.has_value();
    if (!Code || F.isDeclarationForLinker())
      continue;
    countWork(
        F, *Code,
        Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
    if (std::exchange(Code->IsProvisional, false))
      F.addFnAttr(ProvisionalWorkAttribute, probeName(*Code));
  }
  return IsChanged;
}

bool withdrawProvisionalWork(Module &M) {
  bool IsChanged = false;
  for (Function &F : M)
    if (std::optional<Probe> Code =
            takeWorkAttribute(F, ProvisionalWorkAttribute)) {
      F.addFnAttr(DeferredWorkAttribute, probeName(*Code));
      IsChanged = true;
    }
  SmallVector<WeakTrackingVH> Sums;
  for (CallBase *Call : findCalls(M, [](const Function &Callee) {
         return Callee.getName().starts_with(WorkHelperPrefix);
       })) {
    Sums.emplace_back(Call->getArgOperand(0));
    Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
    Call->eraseFromParent();
  }
  erase_if(Sums, [](Value *Sum) { return !isa<Instruction>(Sum); });
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Sums);
  return IsChanged;
}

} // namespace cygnet
