//===- ProvisionalProbes.cpp - Probes that a linker takes back ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ProvisionalProbes.h"
#include "cygnet/EntryPoints.h"
#include "emit/Deferred.h"
#include "emit/IRHelpers.h"
#include "emit/PathProbe.h"
#include "emit/ThreadSlots.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef ProvisionalAttribute = "cygnet-provisional";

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

namespace {
class ProvisionalEmitter final : public PathEmitter {
public:
  explicit ProvisionalEmitter(const Plan &Planned)
      : PathEmitter(Planned), Final(Planned.Code) {
    Final.Kind = ProbeKind::Path;
  }

  State enter(IRBuilder<> &Builder) override {
    Callee Own = ownConstants(Builder);
    CallInst *Rows = callHelper(
        Builder, CYGNET_ENTRY_NAME(provisional_enter),
        StructType::get(Builder.getPtrTy(), Builder.getPtrTy()),
        {Own.Site, Own.EdgeOffset, Own.Key},
        [&](IRBuilder<> &Inner, Function &Helper) {
          State Entered = followEdge(
              Inner, loadCurrentRow(Inner),
              {Helper.getArg(0), Helper.getArg(1), Helper.getArg(2)});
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

private:
  Probe Final;
};
} // namespace

void insertProvisionalProbe(Function &F, BoundaryFinder &Finder,
                            const Plan &Planned) {
  ProvisionalEmitter(Planned).insertKeepingTailCalls(
      F, Finder, prepareRecursiveTailCalls(F));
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
  // The test before a tail call still reads the rows. With this constant for
  // both, the optimiser folds it away.
  Constant *BlankRows = nullptr;
  auto GetBlankRows = [&](Type *Rows) {
    if (!BlankRows) {
      Type *Row =
          ArrayType::get(Type::getInt8Ty(M.getContext()), sizeof(layout::Edge));
      auto *Blank = new GlobalVariable(
          M, Row, /*isConstant=*/true, GlobalValue::PrivateLinkage,
          Constant::getNullValue(Row), "cygnet.blank");
      Blank->setAlignment(Align(alignof(layout::Edge)));
      BlankRows = ConstantStruct::get(cast<StructType>(Rows), Blank, Blank);
    }
    return BlankRows;
  };
  for (Function &F : M) {
    bool WasProbed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->hasFnAttr(ProvisionalAttribute))
        continue;
      deferStoredProbe(*Call);
      if (!Call->getType()->isVoidTy())
        Call->replaceAllUsesWith(GetBlankRows(Call->getType()));
      Call->eraseFromParent();
      WasProbed = true;
    }
    if (WasProbed)
      removeIdleLandingPads(F);
  }
  return BlankRows;
}

} // namespace cygnet
