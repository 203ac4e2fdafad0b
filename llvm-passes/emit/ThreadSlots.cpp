//===- ThreadSlots.cpp - Access to the profiler's TLS ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/ThreadSlots.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/placement/Boundaries.h"

using namespace llvm;

namespace cygnet {

using layout::ThreadSlots;

static Value *emitSlotAddress(IRBuilder<> &Builder, size_t Offset) {
  Module &M = *Builder.GetInsertBlock()->getModule();
  auto *Slots = cast<GlobalVariable>(M.getOrInsertGlobal(
      CYGNET_ENTRY_NAME(thread),
      ArrayType::get(Builder.getInt8Ty(), sizeof(ThreadSlots))));
  Slots->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  Slots->setAlignment(Align(alignof(ThreadSlots)));
  return emitFieldAddress(Builder, Builder.CreateThreadLocalAddress(Slots),
                          Offset);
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
