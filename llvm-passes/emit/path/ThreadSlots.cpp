//===- ThreadSlots.cpp - Access to the profiler's TLS ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/path/ThreadSlots.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/Sites.h"
#include "emit/placement/Boundaries.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

using layout::ThreadSlots;

static constexpr StringRef SlotAccessFlag = "cygnet-slot-access";
static constexpr StringRef RowMetadata = "cygnet.row";

void recordSlotAccess(Module &M, SlotAccess Access) {
  if (Access != SlotAccess::InitialExec && !M.getModuleFlag(SlotAccessFlag))
    M.addModuleFlag(Module::Max, SlotAccessFlag, static_cast<uint32_t>(Access));
}

static SlotAccess readSlotAccess(const Module &M) {
  auto *Flag = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag(SlotAccessFlag));
  return Flag ? static_cast<SlotAccess>(Flag->getZExtValue())
              : SlotAccess::InitialExec;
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

static Value *emitThreadLocal(IRBuilder<> &Builder, StringRef Symbol,
                              GlobalValue::ThreadLocalMode Mode) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  auto *Slots = cast<GlobalVariable>(M.getOrInsertGlobal(
      Symbol, ArrayType::get(Builder.getInt8Ty(), sizeof(ThreadSlots))));
  Slots->setThreadLocalMode(Mode);
  Slots->setAlignment(Align(alignof(ThreadSlots)));
  Value *Address = Builder.CreateThreadLocalAddress(Slots);
  return Triple(M.getTargetTriple()).isAArch64()
             ? emitOnCurrentThread(Builder, Address)
             : Address;
}

static Value *emitSlots(IRBuilder<> &Builder,
                        StringRef Symbol = CYGNET_ENTRY_NAME(thread)) {
  SlotAccess Access = readSlotAccess(*Builder.GetInsertBlock()->getModule());
  if (Access == SlotAccess::AskingRuntime)
    return emitCall(Builder, CYGNET_ENTRY_NAME(find_slots), Builder.getPtrTy());
  return emitThreadLocal(Builder, Symbol,
                         Access == SlotAccess::LocalExec
                             ? GlobalValue::LocalExecTLSModel
                             : GlobalValue::InitialExecTLSModel);
}

Value *emitRuntimeVariable(IRBuilder<> &Builder, StringRef Symbol,
                           StringRef Finder) {
  if (readSlotAccess(*Builder.GetInsertBlock()->getModule()) ==
      SlotAccess::AskingRuntime)
    return emitCall(Builder, Finder, Builder.getPtrTy());
  return emitThreadLocal(Builder, Symbol, GlobalValue::InitialExecTLSModel);
}

static Instruction *storeSlot(IRBuilder<> &Builder, size_t Offset,
                              Value *Pointer,
                              StringRef Symbol = CYGNET_ENTRY_NAME(thread)) {
  StoreInst *Store = Builder.CreateStore(
      Pointer, emitFieldAddress(Builder, emitSlots(Builder, Symbol), Offset),
      /*isVolatile=*/true);
  Store->setNoSanitizeMetadata();
  return Store;
}

static Instruction *markRowAccess(Instruction *Access) {
  Access->setMetadata(RowMetadata, MDNode::get(Access->getContext(), {}));
  return Access;
}

bool accessesCurrentRow(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && I.hasMetadata(RowMetadata);
}

static Value *emitCurrentRowLoad(IRBuilder<> &Builder, bool IsVolatile,
                                 StringRef Symbol = CYGNET_ENTRY_NAME(thread)) {
  return markRowAccess(
      emitUncheckedLoad(Builder, Builder.getPtrTy(),
                        emitFieldAddress(Builder, emitSlots(Builder, Symbol),
                                         offsetof(ThreadSlots, Current)),
                        IsVolatile));
}

Value *loadCurrentRow(IRBuilder<> &Builder) {
  return emitCurrentRowLoad(Builder, /*IsVolatile=*/true);
}

Value *loadCurrentRowIfNeeded(IRBuilder<> &Builder) {
  return emitCurrentRowLoad(Builder, /*IsVolatile=*/false);
}

Value *loadCurrentRowAtExit(IRBuilder<> &Builder) {
  return emitCurrentRowLoad(Builder, /*IsVolatile=*/true,
                            CYGNET_ENTRY_NAME(thread_at_exit));
}

Value *emitIsCollecting(IRBuilder<> &Builder, Value *Row) {
  return Builder.CreateIsNull(
      Builder.CreateAnd(Builder.CreatePtrToInt(Row, Builder.getInt64Ty()),
                        layout::UncollectedBit));
}

Value *emitThreadCollects(IRBuilder<> &Builder) {
  return emitIsCollecting(Builder, loadCurrentRow(Builder));
}

void storeCurrentRow(IRBuilder<> &Builder, Value *Row) {
  markRowAccess(storeSlot(Builder, offsetof(ThreadSlots, Current), Row));
}

void storeCurrentRowAtExit(IRBuilder<> &Builder, Value *Row) {
  markRowAccess(storeSlot(Builder, offsetof(ThreadSlots, Current), Row,
                          CYGNET_ENTRY_NAME(thread_at_exit)));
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
