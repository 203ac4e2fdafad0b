//===- Profile.cpp - The profiler's inline probes -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Profile.h"
#include "placement/TailCalls.h"
#include "probes/Miss.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

using layout::Edge;
using layout::ThreadSlots;

bool canProfile(const Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  Triple Target(M.getTargetTriple());
  return Layout.getPointerSize() == sizeof(void *) &&
         Layout.isLittleEndian() == sys::IsLittleEndianHost &&
         (Target.isOSLinux() || Target.getArch() == Triple::UnknownArch);
}

static Value *field(IRBuilder<> &Builder, Value *Object, size_t Offset) {
  return Offset ? Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(),
                                                     Object, Offset)
                : Object;
}

static Value *load(IRBuilder<> &Builder, Type *Content, Value *Address,
                   bool IsVolatile = false) {
  LoadInst *Load = Builder.CreateLoad(Content, Address, IsVolatile);
  Load->setNoSanitizeMetadata();
  return Load;
}

static Value *threadSlot(IRBuilder<> &Builder, size_t Offset) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  auto *Slots = cast<GlobalVariable>(M.getOrInsertGlobal(
      CYGNET_ENTRY_NAME(thread),
      ArrayType::get(Builder.getInt8Ty(), sizeof(ThreadSlots))));
  Slots->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  Slots->setAlignment(Align(alignof(ThreadSlots)));
  return field(Builder, Builder.CreateThreadLocalAddress(Slots), Offset);
}

// Volatile, because the sampler and signal handlers look at any moment.
static Value *loadCurrent(IRBuilder<> &Builder) {
  return load(Builder, Builder.getPtrTy(),
              threadSlot(Builder, offsetof(ThreadSlots, Current)),
              /*IsVolatile=*/true);
}

static void storeSlot(IRBuilder<> &Builder, size_t Offset, Value *Pointer) {
  Builder
      .CreateStore(Pointer, threadSlot(Builder, Offset), /*isVolatile=*/true)
      ->setNoSanitizeMetadata();
}

static void storeCurrent(IRBuilder<> &Builder, Value *Row) {
  storeSlot(Builder, offsetof(ThreadSlots, Current), Row);
}

static Value *isCollecting(IRBuilder<> &Builder, Value *Row) {
  return Builder.CreateIsNull(
      Builder.CreateAnd(Builder.CreatePtrToInt(Row, Builder.getInt64Ty()),
                        layout::UncollectedBit));
}

using Branch = function_ref<Probe::State()>;

/// Emits both branches, and gives the values of the one that ran.
static Probe::State emitEither(IRBuilder<> &Builder, Value *Condition,
                               Branch Seldom, Branch Usually) {
  DebugLoc Location = Builder.getCurrentDebugLocation();
  Instruction *Next = &*Builder.GetInsertPoint(), *Jumps[2] = {};
  SplitBlockAndInsertIfThenElse(
      Condition, Next, &Jumps[0], &Jumps[1],
      MDBuilder(Builder.getContext()).createUnlikelyBranchWeights());
  auto EmitBefore = [&](Instruction *Jump, Branch Code) {
    Builder.SetInsertPoint(Jump);
    Builder.SetCurrentDebugLocation(Location);
    return Code();
  };
  Probe::State Merged = EmitBefore(Jumps[0], Seldom);
  Probe::State Usual = EmitBefore(Jumps[1], Usually);
  Builder.SetInsertPoint(Next->getParent(), Next->getParent()->begin());
  Builder.SetCurrentDebugLocation(Location);
  for (auto [First, Second] : zip(Merged, Usual)) {
    PHINode *Either = Builder.CreatePHI(First->getType(), 2);
    Either->addIncoming(First, Jumps[0]->getParent());
    Either->addIncoming(Second, Jumps[1]->getParent());
    First = Either;
  }
  return Merged;
}

namespace {
/// Its state is the caller's row and its own.
class PathProbe : public Probe {
public:
  PathProbe(Function &F, StringRef EncodedSite)
      : Site(emitSite(*F.getParent(), EncodedSite)), Id(siteId(EncodedSite)) {}

  State enter(IRBuilder<> &Builder) override {
    return LastEntry = descend(Builder, loadCurrent(Builder));
  }
  void keepTailCall(const TailCall &Site) const;
  void exit(IRBuilder<> &Builder, const State &Rows) override {
    storeCurrent(Builder, Rows[0]);
  }
  // Frames with no landing pads, such as C's, restored nothing on the way here.
  void land(IRBuilder<> &Builder, const State &Rows) override {
    storeCurrent(Builder, Rows[1]);
  }

protected:
  State descend(IRBuilder<> &Builder, Value *Parent);

  GlobalVariable *Site;
  uint64_t Id;
  State LastEntry;
};

class UnderRootsProbe final : public PathProbe {
public:
  using PathProbe::PathProbe;
  State enter(IRBuilder<> &Builder) override {
    Value *Parent = loadCurrent(Builder);
    return LastEntry = emitEither(
               Builder, isCollecting(Builder, Parent),
               [&] { return descend(Builder, Parent); },
               [&] { return State{Parent, Parent}; });
  }
};

class RootProbe final : public PathProbe {
public:
  using PathProbe::PathProbe;
  State enter(IRBuilder<> &Builder) override {
    Value *Parent = loadCurrent(Builder);
    Value *Root = emitCall(Builder, CYGNET_ENTRY_NAME(enter_root),
                           Builder.getPtrTy(), Site);
    storeCurrent(Builder, Root);
    return {Parent, Root};
  }
};
} // namespace

Probe::State PathProbe::descend(IRBuilder<> &Builder, Value *Parent) {
  auto EdgeField = [&](size_t Offset) {
    return field(Builder, Parent, layout::placeOf(Id) * sizeof(Edge) + Offset);
  };
  Value *Key =
      load(Builder, Builder.getInt32Ty(), EdgeField(offsetof(Edge, Key)));
  State Rows = emitEither(
      Builder, Builder.CreateICmpNE(Key, Builder.getInt32(layout::keyOf(Id))),
      [&] {
        Value *Child = emitMiss(Builder, *Site);
        return State{loadCurrent(Builder), Child};
      },
      [&] {
        Value *Calls = EdgeField(offsetof(Edge, Calls));
        Value *Before = load(Builder, Builder.getInt64Ty(), Calls);
        Builder
            .CreateStore(Builder.CreateAdd(Before, Builder.getInt64(1)), Calls)
            ->setNoSanitizeMetadata();
        return State{Parent, load(Builder, Builder.getPtrTy(),
                                  EdgeField(offsetof(Edge, Child)))};
      });
  storeCurrent(Builder, Rows[1]);
  return Rows;
}

/// Endless tail recursion must not fill the stack. A recursive call has folded
/// onto an ancestor, so it loses nothing by leaving before its tail call.
void PathProbe::keepTailCall(const TailCall &Site) const {
  IRBuilder<> Builder(Site.Before);
  auto Depth = [&](Value *Row) {
    return load(Builder, Builder.getInt32Ty(),
                field(Builder, Row, offsetof(Edge, RowDepth)));
  };
  Value *CallerDepth = Depth(LastEntry[0]);
  Value *IsRecursive = Builder.CreateICmpULE(Depth(LastEntry[1]), CallerDepth);
  Instruction *End =
      SplitBlockAndInsertIfThen(IsRecursive, Site.Before, /*Unreachable=*/true);
  moveTo(Builder, End);
  storeCurrent(Builder, LastEntry[0]);
  Site.Copy->insertInto(End->getParent(), End->getIterator());
  Builder.CreateRet(
      Builder.getCurrentFunctionReturnType()->isVoidTy() ? nullptr : Site.Copy);
  End->eraseFromParent();
}

static bool canForwardToCopy(const Function &F) {
  return !F.isVarArg() && !F.hasOptNone() && !F.isPresplitCoroutine() &&
         none_of(F.args(),
                 [](const Argument &A) {
                   return A.hasPassPointeeByValueCopyAttr();
                 }) &&
         none_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return I.getParent()->hasAddressTaken() ||
                  (Call && (Call->isInlineAsm() || Call->cannotDuplicate()));
         });
}

/// Leaves \p F as it is but for a jump to a copy while collecting. Outside the
/// roots, that keeps its registers and its tail calls.
static Function &forwardToCopy(Function &F) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + ".probed");
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(F.getComdat());
  Copy->removeFnAttr(Attribute::AlwaysInline);
  Copy->addFnAttr(Attribute::NoInline);

  IRBuilder<> Builder(F.getContext());
  moveTo(Builder, findStart(F));
  Instruction *End = SplitBlockAndInsertIfThen(
      isCollecting(Builder, loadCurrent(Builder)), Builder.GetInsertPoint(),
      /*Unreachable=*/true,
      MDBuilder(F.getContext()).createUnlikelyBranchWeights());
  moveTo(Builder, End);
  CallInst *Jump = Builder.CreateCall(
      Copy, SmallVector<Value *>(make_pointer_range(F.args())));
  Jump->setCallingConv(F.getCallingConv());
  Jump->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  Jump->setTailCallKind(CallInst::TCK_MustTail);
  Builder.CreateRet(Jump->getType()->isVoidTy() ? nullptr : Jump);
  End->eraseFromParent();
  return *Copy;
}

template <typename Kind>
static void insertPathProbe(Function &F, BoundaryFinder &Finder,
                            StringRef EncodedSite) {
  Kind Inserted(F, EncodedSite);
  SmallVector<TailCall> TailCalls;
  if (!std::is_same_v<Kind, RootProbe>)
    TailCalls = prepareRecursiveTailCalls(F);
  insertProbe(F, Finder.prepare(F), Inserted);
  for (const TailCall &Each : TailCalls)
    Inserted.keepTailCall(Each);
}

void insertProfileProbe(Function &F, BoundaryFinder &Finder,
                        StringRef EncodedSite, bool UnderRoots,
                        bool MayBeCopied) {
  if (!UnderRoots)
    insertPathProbe<PathProbe>(F, Finder, EncodedSite);
  else if (MayBeCopied && Triple(F.getParent()->getTargetTriple()).isX86() &&
           canForwardToCopy(F))
    insertPathProbe<PathProbe>(forwardToCopy(F), Finder, EncodedSite);
  else
    insertPathProbe<UnderRootsProbe>(F, Finder, EncodedSite);
}

void insertRootProbe(Function &F, BoundaryFinder &Finder,
                     StringRef EncodedSite) {
  insertPathProbe<RootProbe>(F, Finder, EncodedSite);
}

void announceRoots(Module &M) {
  constexpr int BeforeUsersConstructors = 101;
  callAtStartup(M, CYGNET_ENTRY_NAME(use_roots), {}, BeforeUsersConstructors);
}

static bool leavesWithoutDestructors(StringRef Symbol) {
  static constexpr StringRef Functions[] = {
      "execl",  "execle",     "execlp",  "execv",    "execve",
      "execvp", "execvpe",    "fexecve", "execveat", "_exit",
      "_Exit",  "quick_exit", "daemon"};
  return is_contained(Functions, Symbol);
}

void trackControlFlow(Module &M) {
  guardJumpTargets(M, loadCurrent, storeCurrent);
  IRBuilder<> Builder(M.getContext());
  for (CallBase *Call : findCalls(M, leavesWithoutDestructors)) {
    moveTo(Builder, Call);
    emitCall(Builder, CYGNET_ENTRY_NAME(before_leaving), Builder.getVoidTy());
    if (Call->doesNotReturn())
      continue;
    moveTo(Builder, placeAfter(*Call));
    emitCall(Builder, CYGNET_ENTRY_NAME(after_leaving), Builder.getVoidTy());
  }
}

void nameConstruct(CallBase &RuntimeCall, const SiteName &Construct) {
  IRBuilder<> Builder(&RuntimeCall);
  storeSlot(Builder, offsetof(ThreadSlots, Construct),
            emitSite(*RuntimeCall.getModule(), Construct.encode()));
  moveTo(Builder, placeAfter(RuntimeCall));
  storeSlot(Builder, offsetof(ThreadSlots, Construct),
            ConstantPointerNull::get(Builder.getPtrTy()));
}

} // namespace cygnet
