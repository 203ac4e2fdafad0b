//===- HelperProbes.cpp - Probes that are calls of helpers ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/HelperProbes.h"
#include "cygnet/EntryPoints.h"
#include "emit/Deferred.h"
#include "emit/IRHelpers.h"
#include "emit/path/PathProbe.h"
#include "emit/path/Roots.h"
#include "emit/path/ThreadSlots.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cygnet {

static constexpr StringRef ProvisionalAttribute = "cygnet-provisional";
static constexpr StringRef OutlinedAttribute = "cygnet-outlined";

static std::string helperSymbol(StringRef Name, bool IsProvisional) {
  return IsProvisional ? ("__cygnet_provisional_" + Name + "_layout" +
                          Twine(CYGNET_LAYOUT_VERSION))
                             .str()
                       : ("__cygnet." + Name).str();
}

namespace {
class HelperEmitter final : public PathEmitter {
public:
  HelperEmitter(const Plan &Planned, OutlinedHelpers &Outlined)
      : PathEmitter(Planned), Outlined(Outlined) {}

  State enter(IRBuilder<> &Builder) override {
    Callee Own = PathEmitter::findCallee(Builder);
    CallInst *Rows = callHelper(
        Builder, Planned.Code.IsUnderRoots ? "enter_under_roots" : "enter",
        StructType::get(Builder.getPtrTy(), Builder.getPtrTy()),
        {Own.Site, Own.EdgeOffset, Own.Key},
        [&](IRBuilder<> &Inner, Function &) {
          State Entered = descend(Inner, loadCurrentRow(Inner));
          Inner.CreateAggregateRet(Entered.data(), Entered.size());
        });
    keepFinalProbe(*Rows);
    EntryRows = {Builder.CreateExtractValue(Rows, ParentRow),
                 Builder.CreateExtractValue(Rows, ChildRow)};
    return EntryRows;
  }

  Value *emitCollects(IRBuilder<> &Builder) const {
    CallInst *Test = callHelper(Builder, "collects", Builder.getInt1Ty(), {},
                                [](IRBuilder<> &Inner, Function &) {
                                  Inner.CreateRet(emitThreadCollects(Inner));
                                });
    keepFinalProbe(*Test);
    return Test;
  }

private:
  /// The callee is given by the arguments of the helper `enter`, inside which
  /// this code runs.
  Callee findCallee(IRBuilder<> &Inner) const override {
    Function &Helper = *Inner.GetInsertBlock()->getParent();
    return {Helper.getArg(0), Helper.getArg(1), Helper.getArg(2)};
  }

  void returnTo(IRBuilder<> &Builder, Value *Row) const override {
    callHelper(Builder, "return", Builder.getVoidTy(), Row,
               [](IRBuilder<> &Inner, Function &Helper) {
                 storeCurrentRow(Inner, Helper.getArg(0));
                 Inner.CreateRetVoid();
               });
  }

  Value *emitMayExitFirst(IRBuilder<> &Builder, Value *Parent) const override {
    return callHelper(Builder, "may_exit_first", Builder.getInt1Ty(), Parent,
                      [&](IRBuilder<> &Inner, Function &Helper) {
                        Inner.CreateRet(PathEmitter::emitMayExitFirst(
                            Inner, Helper.getArg(0)));
                      });
  }

  /// Leaves on \p Call the probe that the linker is to insert.
  void keepFinalProbe(CallInst &Call) const {
    if (Probe Final = Planned.Code; std::exchange(Final.IsProvisional, false))
      storeProbe(Call, Final);
  }

  /// Calls the helper \p Name. If the module has no such helper yet,
  /// \p EmitBody emits its body.
  CallInst *
  callHelper(IRBuilder<> &Builder, StringRef Name, Type *Result,
             ArrayRef<Value *> Arguments,
             function_ref<void(IRBuilder<> &, Function &)> EmitBody) const;

  OutlinedHelpers &Outlined;
};
} // namespace

CallInst *HelperEmitter::callHelper(
    IRBuilder<> &Builder, StringRef Name, Type *Result,
    ArrayRef<Value *> Arguments,
    function_ref<void(IRBuilder<> &, Function &)> EmitBody) const {
  Module &M = *Builder.GetInsertBlock()->getModule();
  bool IsProvisional = Planned.Code.IsProvisional;
  std::string Symbol = helperSymbol(Name, IsProvisional);
  Function *Helper =
      IsProvisional ? M.getFunction(Symbol) : Outlined.lookup(Name);
  if (!Helper) {
    SmallVector<Type *> Parameters(
        map_range(Arguments, std::mem_fn(&Value::getType)));
    Helper = &createHelper(
        M, Symbol, /*IsShared=*/IsProvisional,
        FunctionType::get(Result, Parameters, /*isVarArg=*/false));
    Helper->addFnAttr(IsProvisional ? Attribute::AlwaysInline
                                    : Attribute::NoInline);
    if (!IsProvisional)
      (Outlined[Name] = Helper)->addFnAttr(OutlinedAttribute);
    // The body may split its block, which must have a terminator for that.
    IRBuilder<> Inner(&Helper->getEntryBlock());
    Instruction *End = Inner.CreateUnreachable();
    Inner.SetInsertPoint(End);
    EmitBody(Inner, *Helper);
    End->eraseFromParent();
  }
  CallInst *Call = Builder.CreateCall(Helper, Arguments);
  if (IsProvisional)
    Call->addFnAttr(Attribute::get(M.getContext(), ProvisionalAttribute));
  return Call;
}

void insertHelperProbe(BoundaryFinder &Finder, const Plan &Planned,
                       OutlinedHelpers &Helpers) {
  Function &F = *Planned.F;
  HelperEmitter Code(Planned, Helpers);
  if (Planned.ForwardsToCopy)
    insertPathProbe(forwardToCopy(F,
                                  [&](IRBuilder<> &Builder) {
                                    return Code.emitCollects(Builder);
                                  }),
                    Finder, Planned);
  else
    Code.insertKeepingTailCalls(F, Finder, prepareRecursiveTailCalls(F));
}

MapVector<Function *, SmallVector<CallBase *>> findOutlinedCalls(Module &M) {
  MapVector<Function *, SmallVector<CallBase *>> CallsIn;
  for (Function &Helper : M)
    if (Helper.hasFnAttribute(OutlinedAttribute))
      for (User *Reference : Helper.users())
        if (auto *Call = dyn_cast<CallBase>(Reference))
          CallsIn[Call->getFunction()].push_back(Call);
  return CallsIn;
}

void expandOutlinedCalls(ArrayRef<CallBase *> Calls) {
  for (CallBase *Call : Calls) {
    Function &Helper = *Call->getCalledFunction();
    InlineFunctionInfo Unused;
    InlineFunction(*Call, Unused);
    if (Helper.use_empty())
      Helper.eraseFromParent();
  }
}

/// Removes \p Test, the test for roots, and the jump to the probed copy that it
/// guards. Returns the copy, or null if the jump was gone already.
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

/// Removes the landing pads that only resume, and then an unused personality. A
/// probe may have added both, and \p F cannot be inlined into a function with
/// another personality.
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
            helperSymbol("collects", /*IsProvisional=*/true))) {
      if (Function *Copy = withdrawJumpToCopy(*Calls.front()))
        Copies.insert(Copy);
      continue;
    }
    for (CallInst *Call : Calls) {
      // A tail call has two versions (see emit/placement/TailCalls.h). Making
      // their test true keeps the real tail call.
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
