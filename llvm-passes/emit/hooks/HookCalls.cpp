//===- HookCalls.cpp - Calls of the __cyg_profile_func hooks --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/hooks/HookCalls.h"
#include "emit/IRHelpers.h"
#include "facts/HookNames.h"
#include "facts/Hooks.h"
#include "facts/Target.h"

using namespace llvm;

namespace cygnet {

Emitter::State emitHookArguments(IRBuilder<> &Builder,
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
  HookEmitter(ReportedAddress Reported, HookBinding Binding)
      : Reported(Reported), Binding(Binding) {}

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
  HookBinding Binding;
};
} // namespace

bool HookEmitter::ignoresArguments(StringRef Hook) const {
  if (Binding != HookBinding::GpuLocal)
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
  if (Binding == HookBinding::GpuReplaceable)
    Call->setConvergent();
}

void insertHooks(Function &F, BoundaryFinder &Finder, ReportedAddress Reported,
                 HookBinding Binding) {
  HookEmitter Hooks(Reported, Binding);
  emitAtBoundaries(F, Finder, Hooks);
}

void insertBareHook(Function &F) {
  IRBuilder<> Builder(F.getContext());
  moveTo(Builder, prepareStart(F));
  // The hook finds its caller by its own return address, which a tail call
  // would change.
  emitCall(Builder, BareHook, Builder.getVoidTy())
      ->setTailCallKind(CallInst::TCK_NoTail);
}

} // namespace cygnet
