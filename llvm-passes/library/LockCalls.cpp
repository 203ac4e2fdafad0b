//===- LockCalls.cpp - The code around calls that use locks ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/PrivateCopies.h"
#include "emit/Sites.h"
#include "emit/path/PathProbe.h"
#include "emit/path/ThreadSlots.h"
#include "facts/CallGraph.h"
#include "library/CallFinder.h"
#include "library/Locks.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

using layout::HeldLock;
using layout::LockSlots;
using layout::LockStack;

// The sampler may read the thread's stack of held locks at any moment, so each
// access is volatile.
static Value *loadField(IRBuilder<> &Builder, Type *Content, Value *Object,
                        size_t Offset) {
  return emitUncheckedLoad(Builder, Content,
                           emitFieldAddress(Builder, Object, Offset),
                           /*IsVolatile=*/true);
}

static void storeField(IRBuilder<> &Builder, Value *Content, Value *Object,
                       size_t Offset) {
  Builder
      .CreateStore(Content, emitFieldAddress(Builder, Object, Offset),
                   /*isVolatile=*/true)
      ->setNoSanitizeMetadata();
}

static Value *emitLockSlots(IRBuilder<> &Builder) {
  static_assert(sizeof(LockSlots) == sizeof(layout::ThreadSlots));
  return emitRuntimeVariable(Builder, CYGNET_ENTRY_NAME(locks),
                             CYGNET_ENTRY_NAME(find_locks));
}

static Value *loadStack(IRBuilder<> &Builder) {
  return loadField(Builder, Builder.getPtrTy(), emitLockSlots(Builder),
                   offsetof(LockSlots, Stack));
}

static Value *loadDepth(IRBuilder<> &Builder, Value *Stack) {
  return loadField(Builder, Builder.getInt64Ty(), Stack,
                   offsetof(LockStack, Depth));
}

static Value *emitEntryAddress(IRBuilder<> &Builder, Value *Stack,
                               Value *Index) {
  return Builder.CreateInBoundsGEP(
      ArrayType::get(Builder.getInt8Ty(), sizeof(HeldLock)),
      emitFieldAddress(Builder, Stack, offsetof(LockStack, Held)), Index);
}

/// Emits a branch on \p IsUnusual, and leaves \p Builder in its unlikely side.
/// Returns the terminator of the likely side.
static Instruction *branchIfUnusual(IRBuilder<> &Builder, Value *IsUnusual) {
  Instruction *Unusual = nullptr, *Usual = nullptr;
  SplitBlockAndInsertIfThenElse(IsUnusual, &*Builder.GetInsertPoint(), &Unusual,
                                &Usual, unlikelyWeights(Builder.getContext()));
  Builder.SetInsertPoint(Unusual);
  return Usual;
}

namespace {
/// A path probe whose site is not a constant, but an argument of the wrapper.
class LockEmitter final : public PathEmitter {
public:
  /// \p AwaitedIn is the LockStack that records the awaited lock, or null for a
  /// try-lock, which does not wait.
  LockEmitter(const Plan &Planned, Value *GivenSite, Value *AwaitedIn)
      : PathEmitter(Planned), GivenSite(GivenSite), AwaitedIn(AwaitedIn) {}

private:
  // An exception ends the wait too.
  void finishCall(IRBuilder<> &Builder) const override {
    if (AwaitedIn)
      storeField(Builder, ConstantPointerNull::get(Builder.getPtrTy()),
                 AwaitedIn, offsetof(LockStack, Awaited));
  }

  Callee findCallee(IRBuilder<> &Builder) const override {
    Value *Chosen = emitEither(
        Builder, Builder.CreateIsNull(GivenSite),
        [&] {
          Value *Named =
              loadField(Builder, Builder.getPtrTy(), emitLockSlots(Builder),
                        offsetof(LockSlots, NamedByCaller));
          return State{
              Builder.CreateSelect(Builder.CreateIsNull(Named), Site, Named)};
        },
        [&] { return State{GivenSite}; })[0];
    LoadInst *Id = emitUncheckedLoad(Builder, Builder.getInt64Ty(), Chosen);
    Id->setAlignment(Align(alignof(layout::Site)));
    return {
        Chosen,
        Builder.CreateMul(Builder.CreateAnd(Id, layout::RowLength - 1),
                          Builder.getInt64(sizeof(layout::Edge))),
        Builder.CreateTrunc(Builder.CreateLShr(Id, 32), Builder.getInt32Ty())};
  }

  Value *GivenSite, *AwaitedIn;
};
} // namespace

/// Emits the test of whether \p Call took its lock. A C++ lock function returns
/// nothing or a `bool`, and a C one returns an error number.
static Value *emitWasTaken(IRBuilder<> &Builder, CallInst &Call,
                           bool AlsoFromDeadOwner) {
  constexpr int OwnerDied = 130;
  if (Call.getType()->isVoidTy())
    return Builder.getTrue();
  if (Call.getType()->isIntegerTy(1))
    return &Call;
  Value *WasTaken = Builder.CreateIsNull(&Call);
  if (!AlsoFromDeadOwner)
    return WasTaken;
  return Builder.CreateOr(
      WasTaken,
      Builder.CreateICmpEQ(&Call, ConstantInt::get(Call.getType(), OwnerDied)));
}

/// Returns the address by which the runtime knows the lock of \p Call.
static Value *emitLockAddress(IRBuilder<> &Builder, CallInst &Call,
                              const LibraryFunction &Callee) {
  Value *Lock = Call.getArgOperand(0);
  unsigned Marks = (Callee.IsLibcxxLock ? layout::LibcxxLockMark : 0) |
                   (Callee.Kind == format::SiteKind::ReadWriteLock
                        ? layout::ReadWriteLockMark
                        : 0);
  return Marks ? emitFieldAddress(Builder, Lock, Marks) : Lock;
}

/// Emits the code that records the lock as awaited during \p Call, and as held
/// after it. Returns the thread's LockStack, or null for a try-lock.
static Value *trackTaking(CallInst &Call, const LibraryFunction &Callee) {
  IRBuilder<> Builder(&Call);
  bool IsTry = Callee.Lock == LockAction::Try;
  Value *Lock = emitLockAddress(Builder, Call, Callee);
  Value *Stack = IsTry ? nullptr : loadStack(Builder);
  if (!IsTry)
    storeField(Builder, Lock, Stack, offsetof(LockStack, Awaited));
  Builder.SetInsertPoint(Call.getNextNode());
  auto TellRuntime = [&] {
    static_assert(layout::LockWasTaken == 1);
    Value *Outcome =
        Builder.CreateOr(Builder.CreateZExt(emitWasTaken(Builder, Call, true),
                                            Builder.getInt32Ty()),
                         IsTry ? uint32_t{layout::LockWasOnlyTried} : 0);
    emitCall(Builder, CYGNET_ENTRY_NAME(after_lock), Builder.getVoidTy(),
             {Lock, Outcome});
  };
  if (IsTry) {
    TellRuntime();
    return nullptr;
  }

  Value *Depth = loadDepth(Builder, Stack);
  Instruction *Usual = branchIfUnusual(
      Builder,
      Builder.CreateOr(
          Builder.CreateNot(emitWasTaken(Builder, Call, false)),
          Builder.CreateICmpEQ(Depth, Builder.getInt64(LockStack::MostHeld))));
  TellRuntime();
  Builder.SetInsertPoint(Usual);
  Depth = Builder.CreateAdd(Depth, Builder.getInt64(1));
  Value *Entry = emitEntryAddress(Builder, Stack, Depth);
  storeField(Builder, loadCurrentRow(Builder), Entry, offsetof(HeldLock, Row));
  storeField(Builder, Lock, Entry, offsetof(HeldLock, Lock));
  storeField(Builder, Depth, Stack, offsetof(LockStack, Depth));
  return Stack;
}

static void trackRelease(CallInst &Call, const LibraryFunction &Callee) {
  IRBuilder<> Builder(&Call);
  Value *Lock = emitLockAddress(Builder, Call, Callee);
  Value *Stack = loadStack(Builder), *Depth = loadDepth(Builder, Stack);
  Value *Innermost = loadField(Builder, Builder.getPtrTy(),
                               emitEntryAddress(Builder, Stack, Depth),
                               offsetof(HeldLock, Lock));
  Instruction *Usual =
      branchIfUnusual(Builder, Builder.CreateICmpNE(Innermost, Lock));
  emitCall(Builder, CYGNET_ENTRY_NAME(before_unlock), Builder.getPtrTy(), Lock);
  Builder.SetInsertPoint(Usual);
  storeField(Builder, Builder.CreateSub(Depth, Builder.getInt64(1)), Stack,
             offsetof(LockStack, Depth));
}

static void trackWait(CallInst &Call, bool HasGuard) {
  IRBuilder<> Builder(&Call);
  Value *Given = Call.getArgOperand(1);
  Value *Lock =
      HasGuard ? emitUncheckedLoad(Builder, Builder.getPtrTy(), Given) : Given;
  Value *Row = emitCall(Builder, CYGNET_ENTRY_NAME(before_unlock),
                        Builder.getPtrTy(), Lock);
  Builder.SetInsertPoint(Call.getNextNode());
  // The wait for a deferred future does not take the lock back. The guard's
  // second member says whether it owns the lock.
  if (HasGuard)
    Row = Builder.CreateSelect(
        Builder.CreateIsNull(
            loadField(Builder, Builder.getInt8Ty(), Given, sizeof(void *))),
        ConstantPointerNull::get(Builder.getPtrTy()), Row);
  emitCall(Builder, CYGNET_ENTRY_NAME(after_relock), Builder.getVoidTy(),
           {Lock, Row});
}

void trackLock(CallInst &Call, const LibraryFunction &Callee,
               const Plan &OfWrapper, BoundaryFinder &Finder) {
  LockAction Action = Callee.Lock;
  if (Action == LockAction::None)
    return;
  if (Action == LockAction::Release)
    return trackRelease(Call, Callee);
  if (!Callee.takesLock())
    return trackWait(Call, Action == LockAction::WaitWithGuard);
  Function &Wrapper = *OfWrapper.F;
  LockEmitter Code(OfWrapper, Wrapper.getArg(Call.arg_size()),
                   trackTaking(Call, Callee));
  emitAtBoundaries(Wrapper, Finder, Code);
}

void nameLockForHelper(CallBase &Call, StringRef EncodedSite) {
  IRBuilder<> Builder(&Call);
  storeField(Builder,
             emitSite(*Call.getModule(), EncodedSite, /*IsShared=*/true),
             emitLockSlots(Builder), offsetof(LockSlots, NamedByCaller));
  moveTo(Builder, placeAfter(Call));
  storeField(Builder, ConstantPointerNull::get(Builder.getPtrTy()),
             emitLockSlots(Builder), offsetof(LockSlots, NamedByCaller));
}

/// Leaves nothing in \p Original but a call of \p Copy.
static void forwardAllToCopy(Function &Original, Function &Copy) {
  LLVMContext &Context = Original.getContext();
  IRBuilder<> Builder(
      BasicBlock::Create(Context, "", &Original, &Original.getEntryBlock()));
  if (DISubprogram *Scope = Original.getSubprogram())
    Builder.SetCurrentDebugLocation(
        DILocation::get(Context, Scope->getLine(), /*Column=*/0, Scope));
  emitForwardingCall(Builder, Copy);
  EliminateUnreachableBlocks(Original);
}

/// Makes calls of \p Copy count as calls of the library function \p Symbol. For
/// that, the optimiser may neither inline \p Copy nor change its parameters.
static void countAsLibraryFunction(Function &Copy, StringRef Symbol) {
  Copy.addFnAttr(CountsAsAttribute, Symbol);
  Copy.removeFnAttr(Attribute::AlwaysInline);
  Copy.addFnAttr(Attribute::NoInline);
  appendToCompilerUsed(*Copy.getParent(), &Copy);
}

/// Keeps the callees that have no copy from being inlined into \p Copy, where
/// their library calls would get no nodes.
static void keepCallbacksApart(Function &Copy, ArrayRef<Function *> Copies) {
  for (Instruction &I : instructions(Copy))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = definitionOf(Call->getCalledOperand());
          Callee && !is_contained(Copies, Callee) &&
          !Callee->hasFnAttribute(Attribute::AlwaysInline))
        Call->setIsNoInline();
}

void separateTimedLocks(const ModulePlan &Planned, const TimedLocks &Locks) {
  std::vector<Function *> Copies = makePrivateCopies(Planned, Locks.Copies);
  for (Function *Copy : Copies)
    keepCallbacksApart(*Copy, Copies);
  for (auto [Copy, Original, Symbol] :
       zip(Copies, Locks.Copies.Originals, Locks.CountedAs)) {
    countAsLibraryFunction(*Copy, Symbol);
    forwardAllToCopy(*Planned.Functions[Original].F, *Copy);
  }
}

} // namespace cygnet
