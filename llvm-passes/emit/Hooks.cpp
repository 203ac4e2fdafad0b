//===- Hooks.cpp - Calls to the __cyg_profile_func hooks ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/Hooks.h"
#include "emit/placement/HookNames.h"
#include "emit/placement/Safety.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

bool isEmptyHook(const Function *Hook) {
  return !Hook || all_of(instructions(*Hook), [](const Instruction &I) {
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return isa<AllocaInst>(Store->getPointerOperand()->stripPointerCasts());
    return !I.mayHaveSideEffects() || I.isLifetimeStartOrEnd();
  });
}

Function *createStandIn(Function &F) {
  Module &M = *F.getParent();
  // PTX allows no dot in a name that other files see.
  Function *StandIn = createHelper(
      M, F.getName() + (isGpu(M) && isKernel(F) ? ".kernel" : ".inline"),
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      /*IsShared=*/!F.hasLocalLinkage() && !isGpu(M));
  IRBuilder<>(&StandIn->getEntryBlock()).CreateRetVoid();
  return StandIn;
}

static bool hasReturnAddress(const Module &M) {
  Triple Target(M.getTargetTriple());
  return Target.getArch() == Triple::UnknownArch || Target.isX86() ||
         Target.isAArch64() || Target.isARM() || Target.isThumb() ||
         Target.isPPC() || Target.isRISCV() || Target.isSystemZ() ||
         Target.isMIPS() || Target.isSPARC() || Target.isLoongArch() ||
         Target.isAMDGCN() || Target.isOSEmscripten() || Target.isVE() ||
         Target.getArch() == Triple::hexagon ||
         Target.getArch() == Triple::msp430;
}

static SmallVector<Value *, 2> hookArguments(IRBuilder<> &Builder,
                                             Function &Reported) {
  PointerType *Pointer = Builder.getPtrTy();
  Value *CallSite = ConstantPointerNull::get(Pointer);
  if (hasReturnAddress(*Reported.getParent()))
    CallSite = Builder.CreateIntrinsic(Pointer, Intrinsic::returnaddress,
                                       {Builder.getInt32(0)});
  return {Builder.CreatePointerBitCastOrAddrSpaceCast(&Reported, Pointer),
          CallSite};
}

void HookProbe::callHook(IRBuilder<> &Builder, StringRef Hook) {
  Module &M = *Reported.getParent();
  GlobalValue *Known = M.getNamedValue(Hook);
  SmallVector<Value *, 2> Arguments(
      2, ConstantPointerNull::get(Builder.getPtrTy()));
  if (!HooksAreFinal ||
      !isEmptyHook(Known ? dyn_cast_or_null<Function>(Known->getAliaseeObject())
                         : nullptr))
    Arguments = hookArguments(Builder, Reported);
  CallInst *Call = emitCall(Builder, Hook, Builder.getVoidTy(), Arguments);
  // A real hook may talk to the other lanes of its warp.
  if (isGpu(M) && !HooksAreFinal)
    Call->setConvergent();
}

Probe::State HookProbe::enter(IRBuilder<> &Builder) {
  callHook(Builder, EnterHook);
  return {};
}

void HookProbe::exit(IRBuilder<> &Builder, const State &) {
  callHook(Builder, ExitHook);
}

Probe::State GuardedHookProbe::enter(IRBuilder<> &Builder) {
  return {emitCall(Builder, "__cygnet_guard_enter", Builder.getInt64Ty(),
                   hookArguments(Builder, Reported))};
}

void GuardedHookProbe::exit(IRBuilder<> &Builder, const State &Entered) {
  emitCall(Builder, "__cygnet_guard_exit", Builder.getVoidTy(), Entered);
}

void insertBareHook(Function &F) {
  IRBuilder<> Builder(F.getContext());
  moveTo(Builder, findStart(F));
  // The hook finds its caller by its own return address.
  emitCall(Builder, BareHook, Builder.getVoidTy())
      ->setTailCallKind(CallInst::TCK_NoTail);
}

void closeFramesAtSetjmp(Module &M) {
  guardJumpTargets(
      M,
      [](IRBuilder<> &Builder) {
        return emitCall(Builder, "__cygnet_guard_mark", Builder.getInt64Ty());
      },
      [](IRBuilder<> &Builder, Value *Mark) {
        emitCall(Builder, "__cygnet_guard_rewind", Builder.getVoidTy(), Mark);
      });
}

} // namespace cygnet
