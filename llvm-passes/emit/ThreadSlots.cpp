//===- ThreadSlots.cpp - Access to the profiler's TLS ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ThreadSlots.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/placement/Boundaries.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

using layout::ThreadSlots;

static constexpr StringRef AsksForSlotsFlag = "cygnet-asks-for-slots";

void askRuntimeForSlots(Module &M) {
  if (!M.getModuleFlag(AsksForSlotsFlag))
    M.addModuleFlag(Module::Max, AsksForSlotsFlag, 1);
}

/// LLVM assumes that a function stays on one thread, and on AArch64 keeps the
/// thread pointer in a register across calls. A fiber may come back from a call
/// on another thread, so this reads the thread pointer anew.
static Value *emitOnCurrentThread(IRBuilder<> &Builder, Value *ThreadLocal) {
  LLVMContext &Context = Builder.getContext();
  Value *Assumed = Builder.CreateIntrinsic(Builder.getPtrTy(),
                                           Intrinsic::thread_pointer, {});
  Value *Offset =
      Builder.CreatePtrDiff(Builder.getInt8Ty(), ThreadLocal, Assumed);
  Value *Register = MetadataAsValue::get(
      Context, MDNode::get(Context, MDString::get(Context, "tpidr_el0")));
  Value *Actual = Builder.CreateIntrinsic(
      Builder.getInt64Ty(), Intrinsic::read_volatile_register, {Register});
  return Builder.CreateIntToPtr(Builder.CreateAdd(Actual, Offset),
                                Builder.getPtrTy());
}

static Value *emitSlots(IRBuilder<> &Builder) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  if (M.getModuleFlag(AsksForSlotsFlag))
    return emitCall(Builder, CYGNET_ENTRY_NAME(find_slots), Builder.getPtrTy());
  auto *Slots = cast<GlobalVariable>(M.getOrInsertGlobal(
      CYGNET_ENTRY_NAME(thread),
      ArrayType::get(Builder.getInt8Ty(), sizeof(ThreadSlots))));
  Slots->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  Slots->setAlignment(Align(alignof(ThreadSlots)));
  Value *Address = Builder.CreateThreadLocalAddress(Slots);
  return Triple(M.getTargetTriple()).isAArch64()
             ? emitOnCurrentThread(Builder, Address)
             : Address;
}

static Value *emitSlotAddress(IRBuilder<> &Builder, size_t Offset) {
  return emitFieldAddress(Builder, emitSlots(Builder), Offset);
}

static void storeSlot(IRBuilder<> &Builder, size_t Offset, Value *Pointer) {
  Builder
      .CreateStore(Pointer, emitSlotAddress(Builder, Offset),
                   /*isVolatile=*/true)
      ->setNoSanitizeMetadata();
}

Value *loadCurrentRow(IRBuilder<> &Builder) {
  return emitUncheckedLoad(
      Builder, Builder.getPtrTy(),
      emitSlotAddress(Builder, offsetof(ThreadSlots, Current)),
      /*IsVolatile=*/true);
}

void storeCurrentRow(IRBuilder<> &Builder, Value *Row) {
  storeSlot(Builder, offsetof(ThreadSlots, Current), Row);
}

void nameConstruct(CallBase &RuntimeCall, StringRef EncodedSite) {
  IRBuilder<> Builder(&RuntimeCall);
  storeSlot(Builder, offsetof(ThreadSlots, Construct),
            emitSite(*RuntimeCall.getModule(), EncodedSite));
  moveTo(Builder, placeAfter(RuntimeCall));
  storeSlot(Builder, offsetof(ThreadSlots, Construct),
            ConstantPointerNull::get(Builder.getPtrTy()));
}

} // namespace cygnet
