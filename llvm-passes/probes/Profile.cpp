//===- Profile.cpp - The profiler's inline probes -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/Profile.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cygnet {

using layout::NodeHead;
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
                   bool IsVolatile = true) {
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
              threadSlot(Builder, offsetof(ThreadSlots, Current)));
}

static void storeSlot(IRBuilder<> &Builder, size_t Offset, Value *Pointer) {
  Builder
      .CreateStore(Pointer, threadSlot(Builder, Offset), /*isVolatile=*/true)
      ->setNoSanitizeMetadata();
}

static void storeCurrent(IRBuilder<> &Builder, Value *Node) {
  storeSlot(Builder, offsetof(ThreadSlots, Current), Node);
}

static Value *isCollecting(IRBuilder<> &Builder, Value *Node) {
  return Builder.CreateIsNull(Builder.CreateAnd(
      Builder.CreatePtrToInt(Node, Builder.getInt64Ty()), layout::IdleBit));
}

/// The slow path saves the registers, so that its callers need not. It is a
/// function of the module, since a PLT would not keep that promise.
static Function *missHelper(Module &M) {
  constexpr StringRef Symbol = CYGNET_ENTRY_NAME(miss) "_saving";
  if (Function *Known = M.getFunction(Symbol))
    return Known;
  PointerType *Pointer = PointerType::getUnqual(M.getContext());
  Function *Helper = createHelper(
      M, Symbol, FunctionType::get(Pointer, {Pointer}, false), true);
  Triple Target(M.getTargetTriple());
  if (Target.isX86() || Target.isAArch64())
    Helper->setCallingConv(CallingConv::PreserveMost);
  Helper->addFnAttr(Attribute::NoInline);
  Helper->addFnAttr(Attribute::Cold);
  IRBuilder<> Builder(&Helper->getEntryBlock());
  Builder.CreateRet(
      emitCall(Builder, CYGNET_ENTRY_NAME(miss), Pointer, Helper->getArg(0)));
  return Helper;
}

/// Runs \p Then if \p Condition holds, and gives either its values or \p Else.
static Probe::State emitIf(IRBuilder<> &Builder, Value *Condition,
                           const Probe::State &Else,
                           function_ref<Probe::State()> Then) {
  DebugLoc Location = Builder.getCurrentDebugLocation();
  BasicBlock *Head = Builder.GetInsertBlock();
  Instruction *Next = &*Builder.GetInsertPoint();
  Instruction *Jump = SplitBlockAndInsertIfThen(
      Condition, Next, /*Unreachable=*/false,
      MDBuilder(Builder.getContext()).createUnlikelyBranchWeights());
  Builder.SetInsertPoint(Jump);
  Builder.SetCurrentDebugLocation(Location);
  Probe::State Merged = Then();
  Builder.SetInsertPoint(Next->getParent(), Next->getParent()->begin());
  Builder.SetCurrentDebugLocation(Location);
  for (auto [Taken, Skipped] : zip(Merged, Else)) {
    PHINode *Either = Builder.CreatePHI(Taken->getType(), 2);
    Either->addIncoming(Skipped, Head);
    Either->addIncoming(Taken, Jump->getParent());
    Taken = Either;
  }
  return Merged;
}

namespace {
/// Its state is the caller's node and its own.
class PathProbe : public Probe {
public:
  PathProbe(Function &F, StringRef EncodedSite)
      : Site(emitSite(*F.getParent(), EncodedSite)), Id(siteId(EncodedSite)) {}

  State enter(IRBuilder<> &Builder) override {
    return descend(Builder, loadCurrent(Builder));
  }
  void exit(IRBuilder<> &Builder, const State &Nodes) override {
    storeCurrent(Builder, Nodes[0]);
  }
  // Frames with no landing pads, such as C's, restored nothing on the way here.
  void land(IRBuilder<> &Builder, const State &Nodes) override {
    storeCurrent(Builder, Nodes[1]);
  }

protected:
  State descend(IRBuilder<> &Builder, Value *Parent);

  GlobalVariable *Site;
  uint64_t Id;
};

class UnderRootsProbe final : public PathProbe {
public:
  using PathProbe::PathProbe;
  State enter(IRBuilder<> &Builder) override {
    Value *Parent = loadCurrent(Builder);
    return emitIf(Builder, isCollecting(Builder, Parent), {Parent, Parent},
                  [&] { return descend(Builder, Parent); });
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
  Type *Word = Builder.getInt64Ty(), *Pointer = Builder.getPtrTy();
  Value *Key = Builder.getInt64(Id);
  Value *Index = Builder.CreateAnd(
      load(Builder, Word, field(Builder, Parent, offsetof(NodeHead, Mask))),
      Key);
  Value *Slots =
      load(Builder, Pointer, field(Builder, Parent, offsetof(NodeHead, Slots)));
  Value *Child =
      load(Builder, Pointer, Builder.CreateInBoundsGEP(Pointer, Slots, Index));
  Value *Missed = Builder.CreateICmpNE(
      load(Builder, Word, field(Builder, Child, offsetof(NodeHead, Id)), false),
      Key);
  State Nodes = emitIf(Builder, Missed, {Parent, Child}, [&]() -> State {
    Function *Miss = missHelper(*Site->getParent());
    CallInst *Found = Builder.CreateCall(Miss, Site);
    Found->setCallingConv(Miss->getCallingConv());
    return {loadCurrent(Builder), Found};
  });
  storeCurrent(Builder, Nodes[1]);
  Value *Calls = field(Builder, Nodes[1], offsetof(NodeHead, Calls));
  Builder
      .CreateStore(Builder.CreateAdd(load(Builder, Word, Calls, false),
                                     Builder.getInt64(1)),
                   Calls)
      ->setNoSanitizeMetadata();
  return Nodes;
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
  insertProbe(F, Finder.prepare(F), Inserted);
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
