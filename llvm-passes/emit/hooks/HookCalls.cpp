//===- HookCalls.cpp - Calls of the __cyg_profile_func hooks --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/hooks/HookCalls.h"
#include "cygnet/Embedded.h"
#include "emit/IRHelpers.h"
#include "facts/HookNames.h"
#include "facts/Hooks.h"
#include "facts/Target.h"

using namespace llvm;

namespace cygnet {

/// Emits a hook's two arguments: the function and its call site.
static Emitter::State emitHookArguments(IRBuilder<> &Builder,
                                        ReportedAddress Reported) {
  PointerType *Pointer = Builder.getPtrTy();
  Value *CallSite = ConstantPointerNull::get(Pointer);
  if (hasReturnAddress(*Reported.Always.getParent()))
    CallSite = Builder.CreateIntrinsic(Pointer, Intrinsic::returnaddress,
                                       {Builder.getInt32(0)});
  Value *Address = &Reported.Always;
  if (Reported.IfLinked)
    Address = Builder.CreateSelect(Builder.CreateIsNull(Reported.IfLinked),
                                   Address, Reported.IfLinked);
  return {Builder.CreatePointerBitCastOrAddrSpaceCast(Address, Pointer),
          CallSite};
}

namespace {
class HookEmitter final : public Emitter {
public:
  HookEmitter(ReportedAddress Reported, ProbeKind Kind)
      : Reported(Reported), Kind(Kind) {}

  State enter(IRBuilder<> &Builder) override {
    callHook(Builder, EnterHook);
    return {};
  }
  void exit(IRBuilder<> &Builder, const State &) override {
    callHook(Builder, ExitHook);
  }

private:
  bool ignoresArguments(StringRef Hook) const;
  void callHook(IRBuilder<> &Builder, StringRef Hook);

  ReportedAddress Reported;
  ProbeKind Kind;
};

class GuardedHookEmitter final : public Emitter {
public:
  explicit GuardedHookEmitter(ReportedAddress Reported) : Reported(Reported) {}

  State enter(IRBuilder<> &Builder) override {
    return {emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(enter)),
                     Builder.getInt64Ty(),
                     emitHookArguments(Builder, Reported))};
  }
  void exit(IRBuilder<> &Builder, const State &Depth) override {
    emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(exit)),
             Builder.getVoidTy(), Depth);
  }

private:
  ReportedAddress Reported;
};
} // namespace

/// On a GPU, an empty hook or stub of this file gets null arguments, because
/// passing a function's address stops the optimiser.
bool HookEmitter::ignoresArguments(StringRef Hook) const {
  if (Kind != ProbeKind::StubHooks && Kind != ProbeKind::LocalHooks)
    return false;
  GlobalValue *Known = Reported.Always.getParent()->getNamedValue(Hook);
  return !Known ||
         isEmptyHook(dyn_cast_or_null<Function>(Known->getAliaseeObject()));
}

void HookEmitter::callHook(IRBuilder<> &Builder, StringRef Hook) {
  Value *Null = ConstantPointerNull::get(Builder.getPtrTy());
  CallInst *Call =
      emitCall(Builder, Hook, Builder.getVoidTy(),
               ignoresArguments(Hook) ? State{Null, Null}
                                      : emitHookArguments(Builder, Reported));
  // A hook of another file may communicate with the other lanes of its warp.
  if (Kind == ProbeKind::ReplaceableHooks)
    Call->setConvergent();
}

void insertHooks(Function &F, BoundaryFinder &Finder, ReportedAddress Reported,
                 ProbeKind Kind) {
  if (Kind == ProbeKind::GuardedHooks) {
    GuardedHookEmitter Hooks(Reported);
    emitAtBoundaries(F, Finder, Hooks);
  } else {
    HookEmitter Hooks(Reported, Kind);
    emitAtBoundaries(F, Finder, Hooks);
  }
}

void insertBareHook(Function &F) {
  IRBuilder<> Builder(F.getContext());
  moveTo(Builder, prepareStart(F));
  // The hook finds its caller by its own return address, which a tail call
  // would change.
  emitCall(Builder, BareHook, Builder.getVoidTy())
      ->setTailCallKind(CallInst::TCK_NoTail);
}

void closeFramesAtSetjmp(Module &M) {
  wrapSetjmpCalls(
      M,
      [](IRBuilder<> &Builder) {
        return emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(mark)),
                        Builder.getInt64Ty());
      },
      [](IRBuilder<> &Builder, Value *Mark) {
        emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_GUARD(rewind)),
                 Builder.getVoidTy(), Mark);
      });
}

} // namespace cygnet
