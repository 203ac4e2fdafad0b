//===- LockCalls.cpp - Telling the runtime who takes and holds locks ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/LockCalls.h"
#include "cygnet/EntryPoints.h"
#include "emit/Emitter.h"
#include "emit/IRHelpers.h"
#include "emit/ThreadSlots.h"

using namespace llvm;

namespace cygnet {

namespace {
/// The thread is at the lock's node while it takes the lock.
class LockEmitter final : public Emitter {
public:
  LockEmitter(Value *Site, Value *Lock) : Site(Site), Lock(Lock) {}

  State enter(IRBuilder<> &Builder) override {
    return {emitCall(Builder, CYGNET_ENTRY_NAME(before_lock),
                     Builder.getPtrTy(), {Site, Lock})};
  }

  void exit(IRBuilder<> &Builder, const State &Parent) override {
    storeCurrentRowAtExit(Builder, Parent.front());
  }

private:
  Value *Site, *Lock;
};
} // namespace

/// C++ gives nothing or a `bool`, and C an error number.
static Value *emitWasTaken(IRBuilder<> &Builder, CallInst &Call) {
  constexpr int OwnerDied = 130;
  if (Call.getType()->isVoidTy())
    return Builder.getTrue();
  if (Call.getType()->isIntegerTy(1))
    return &Call;
  return Builder.CreateOr(
      Builder.CreateIsNull(&Call),
      Builder.CreateICmpEQ(&Call, ConstantInt::get(Call.getType(), OwnerDied)));
}

static void trackTaking(CallInst &Call, bool IsTry, Value *Site,
                        BoundaryFinder &Finder) {
  IRBuilder<> Builder(Call.getNextNode());
  Value *Lock = Call.getArgOperand(0);
  static_assert(layout::LockWasTaken == 1);
  Value *Outcome = Builder.CreateOr(
      Builder.CreateZExt(emitWasTaken(Builder, Call), Builder.getInt32Ty()),
      IsTry ? uint32_t{layout::LockWasOnlyTried} : 0);
  emitCall(Builder, CYGNET_ENTRY_NAME(after_lock), Builder.getVoidTy(),
           {Lock, Outcome});
  LockEmitter Code(Site, Lock);
  emitAtBoundaries(*Call.getFunction(), Finder, Code);
}

void trackLock(CallInst &Call, LockAction Action, Value *Site,
               BoundaryFinder &Finder) {
  if (Action == LockAction::None)
    return;
  if (Action == LockAction::Take || Action == LockAction::Try)
    return trackTaking(Call, Action == LockAction::Try, Site, Finder);
  IRBuilder<> Builder(&Call);
  Value *Lock = Call.getArgOperand(Action != LockAction::Release);
  if (Action == LockAction::WaitWithGuard)
    Lock = emitUncheckedLoad(Builder, Builder.getPtrTy(), Lock);
  Value *Hold = emitCall(Builder, CYGNET_ENTRY_NAME(before_unlock),
                         Builder.getPtrTy(), Lock);
  Builder.SetInsertPoint(Call.getNextNode());
  if (Action != LockAction::Release)
    emitCall(Builder, CYGNET_ENTRY_NAME(after_relock), Builder.getVoidTy(),
             {Lock, Hold});
}

} // namespace cygnet
