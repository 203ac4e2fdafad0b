//===- ProvisionalProbes.cpp - Probes that a linker takes back ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ProvisionalProbes.h"
#include "cygnet/EntryPoints.h"
#include "emit/Deferred.h"
#include "emit/IRHelpers.h"
#include "emit/PathProbe.h"
#include "emit/Roots.h"
#include "emit/ThreadSlots.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef ProvisionalAttribute = "cygnet-provisional";
static constexpr StringRef CollectsHelper =
    CYGNET_ENTRY_NAME(provisional_collects);

/// Calls the helper \p Symbol. If the module lacks it, \p EmitBody makes it.
static CallInst *
callHelper(IRBuilder<> &Builder, StringRef Symbol, Type *Result,
           ArrayRef<Value *> Arguments,
           function_ref<void(IRBuilder<> &, Function &)> EmitBody) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  if (!M.getFunction(Symbol)) {
    SmallVector<Type *> Parameters(
        map_range(Arguments, std::mem_fn(&Value::getType)));
    Function &Helper =
        createHelper(M, Symbol, /*IsShared=*/true,
                     FunctionType::get(Result, Parameters, /*isVarArg=*/false));
    Helper.addFnAttr(Attribute::AlwaysInline);
    // The body may split its block, which must have a terminator for that.
    IRBuilder<> Inner(&Helper.getEntryBlock());
    Instruction *End = Inner.CreateUnreachable();
    Inner.SetInsertPoint(End);
    EmitBody(Inner, Helper);
    End->eraseFromParent();
  }
  CallInst *Call = Builder.CreateCall(M.getFunction(Symbol), Arguments);
  Call->addFnAttr(Attribute::get(M.getContext(), ProvisionalAttribute));
  return Call;
}

static Probe finalFormOf(Probe Provisional) {
  Provisional.Kind = Provisional.Kind == ProbeKind::ProvisionalPath
                         ? ProbeKind::Path
                         : ProbeKind::PathUnderRoots;
  return Provisional;
}

namespace {
class ProvisionalEmitter final : public PathEmitter {
public:
  explicit ProvisionalEmitter(const Plan &Planned)
      : PathEmitter(Planned), Final(finalFormOf(Planned.Code)) {}

  State enter(IRBuilder<> &Builder) override {
    Callee Own = ownConstants(Builder);
    bool IsUnderRoots = Final.Kind == ProbeKind::PathUnderRoots;
    CallInst *Rows = callHelper(
        Builder,
        IsUnderRoots ? CYGNET_ENTRY_NAME(provisional_enter_under_roots)
                     : CYGNET_ENTRY_NAME(provisional_enter),
        StructType::get(Builder.getPtrTy(), Builder.getPtrTy()),
        {Own.Site, Own.EdgeOffset, Own.Key},
        [&](IRBuilder<> &Inner, Function &Helper) {
          Value *Parent = loadCurrentRow(Inner);
          auto Follow = [&] {
            return followEdge(
                Inner, Parent,
                {Helper.getArg(0), Helper.getArg(1), Helper.getArg(2)});
          };
          State Entered =
              IsUnderRoots ? emitIfCollecting(Inner, Parent, Follow) : Follow();
          Inner.CreateAggregateRet(Entered.data(), Entered.size());
        });
    storeProbe(*Rows, Final);
    EntryRows = {Builder.CreateExtractValue(Rows, ParentRow),
                 Builder.CreateExtractValue(Rows, ChildRow)};
    return EntryRows;
  }

protected:
  void returnTo(IRBuilder<> &Builder, Value *Row) const override {
    callHelper(Builder, CYGNET_ENTRY_NAME(provisional_return),
               Builder.getVoidTy(), Row,
               [](IRBuilder<> &Inner, Function &Helper) {
                 storeCurrentRow(Inner, Helper.getArg(0));
                 Inner.CreateRetVoid();
               });
  }

  Value *emitMayExitFirst(IRBuilder<> &Builder, Value *Parent) const override {
    return callHelper(Builder, CYGNET_ENTRY_NAME(provisional_may_exit_first),
                      Builder.getInt1Ty(), Parent,
                      [&](IRBuilder<> &Inner, Function &Helper) {
                        Inner.CreateRet(PathEmitter::emitMayExitFirst(
                            Inner, Helper.getArg(0)));
                      });
  }

private:
  Probe Final;
};
} // namespace

void insertProvisionalProbe(Function &F, BoundaryFinder &Finder,
                            const Plan &Planned) {
  if (!Planned.ForwardsToCopy)
    return ProvisionalEmitter(Planned).insertKeepingTailCalls(
        F, Finder, prepareRecursiveTailCalls(F));
  Function &Copy = forwardToCopy(F, [&](IRBuilder<> &Builder) {
    CallInst *Test = callHelper(Builder, CollectsHelper, Builder.getInt1Ty(),
                                {}, [](IRBuilder<> &Inner, Function &) {
                                  Inner.CreateRet(emitThreadCollects(Inner));
                                });
    storeProbe(*Test, finalFormOf(Planned.Code));
    return Test;
  });
  insertPathProbe(Copy, Finder, Planned);
}

/// Leaves the function of \p Test with only its plain body. Gives the copy to
/// which it jumped, if it still did.
static Function *withdrawJumpToCopy(CallInst &Test) {
  BasicBlock *Entry = Test.getParent();
  auto *Branch = dyn_cast<BranchInst>(Entry->getTerminator());
  CallInst *Jump =
      Branch && Branch->isConditional() && Branch->getCondition() == &Test
          ? Branch->getSuccessor(0)->getTerminatingMustTailCall()
          : nullptr;
  Function *Copy = Jump ? Jump->getCalledFunction() : nullptr;
  Test.replaceAllUsesWith(ConstantInt::getFalse(Test.getContext()));
  Test.eraseFromParent();
  removeUnreachableBlocks(*Entry->getParent());
  return Copy;
}

/// A probe may have given \p F its landing pads and a personality, which would
/// keep it from being inlined into a function with another.
static void removeIdleLandingPads(Function &F) {
  bool NeedsPersonality = false;
  for (BasicBlock &Block : make_early_inc_range(F)) {
    LandingPadInst *Pad = Block.getLandingPadInst();
    auto *Resume = Pad ? dyn_cast<ResumeInst>(Pad->getNextNode()) : nullptr;
    if (!Resume || Resume->getValue() != Pad || Pad->getNumClauses()) {
      NeedsPersonality |=
          Block.isEHPad() || isa<ResumeInst>(Block.getTerminator());
      continue;
    }
    for (BasicBlock *Caller : SmallVector<BasicBlock *>(predecessors(&Block)))
      removeUnwindEdge(Caller);
    DeleteDeadBlock(&Block);
  }
  if (!NeedsPersonality)
    F.setPersonalityFn(nullptr);
}

bool withdrawProvisionalProbes(Module &M) {
  bool IsChanged = false;
  SmallSetVector<Function *, 0> Copies;
  for (Function &F : M) {
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->hasFnAttr(ProvisionalAttribute))
        Calls.push_back(Call);
    if (Calls.empty())
      continue;
    IsChanged = true;
    for (CallInst *Call : Calls)
      deferStoredProbe(*Call);
    // A function that jumps to a copy has no other provisional call.
    if (Calls.front()->getCalledOperand()->getName().starts_with(
            CollectsHelper)) {
      if (Function *Copy = withdrawJumpToCopy(*Calls.front()))
        Copies.insert(Copy);
      continue;
    }
    for (CallInst *Call : Calls) {
      // Of the two versions of a tail call, the one that exits first stays.
      if (Type *Result = Call->getType(); Result->isIntegerTy(1))
        Call->replaceAllUsesWith(ConstantInt::getTrue(Result));
      else if (!Result->isVoidTy())
        Call->replaceAllUsesWith(PoisonValue::get(Result));
      Call->eraseFromParent();
    }
    removeIdleLandingPads(F);
  }
  // The optimiser would keep a copy that is in its function's comdat.
  for (Function *Copy : Copies)
    if (Copy->hasLocalLinkage() && Copy->use_empty())
      Copy->eraseFromParent();
  return IsChanged;
}

} // namespace cygnet
