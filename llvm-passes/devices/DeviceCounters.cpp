//===- DeviceCounters.cpp - Call counts on a device -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "devices/DeviceCounters.h"
#include "cygnet/Embedded.h"
#include "emit/IRHelpers.h"
#include "emit/placement/Boundaries.h"
#include "facts/Target.h"
#include "llvm/IR/Assumptions.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <cstring>

using namespace llvm;

namespace cygnet {

static size_t counterOffset(size_t Index) {
  return sizeof(layout::DeviceTable) + Index * sizeof(uint64_t);
}

static GlobalVariable *createTable(Module &M, uint32_t Count, StringRef Sites) {
  std::string Bytes(counterOffset(Count), '\0');
  Bytes += Sites;
  layout::DeviceTable Head{CYGNET_LAYOUT_VERSION, Count, Bytes.size()};
  std::memcpy(Bytes.data(), &Head, sizeof(Head));

  Constant *Content =
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false);
  constexpr unsigned GpuGlobalMemory = 1;
  auto *Table = new GlobalVariable(
      M, Content->getType(), /*isConstant=*/false, GlobalValue::InternalLinkage,
      Content, "__cygnet_table", nullptr, GlobalValue::NotThreadLocal,
      isGpu(M) ? GpuGlobalMemory : 0);
  Table->setAlignment(Align(alignof(layout::DeviceTable)));
  return Table;
}

DeviceCounterTable::DeviceCounterTable(Module &M,
                                       ArrayRef<const Plan *> Plans) {
  std::string Sites;
  for (const Plan *Planned : Plans) {
    if (Planned->Code.Kind != ProbeKind::DeviceCounter)
      continue;
    Offsets.insert({Planned->F, counterOffset(Offsets.size())});
    Sites += Planned->Code.Site;
  }
  if (empty())
    return;
  GlobalVariable *Table = createTable(M, Offsets.size(), Sites);
  Start = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      Table, PointerType::getUnqual(M.getContext()));
  if (GlobalVariable *Anchor = findDeviceAnchor(M))
    Anchor->setInitializer(Start);
  else
    appendToCompilerUsed(M, Table);
}

/// OpenMPOpt may run a kernel's sequential part on all threads and guard only
/// its stores, which would count idle lanes. It does not do that to code that
/// has an asm statement.
static void keepSequential(IRBuilder<> &Builder) {
  CallInst *EmptyAsm = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Builder.getVoidTy(), false), "", "",
                     /*hasSideEffects=*/true));
  EmptyAsm->setDoesNotThrow();
  addAssumptions(*EmptyAsm, {"omp_no_openmp"});
}

void DeviceCounterTable::insertCounter(const Plan &Planned) const {
  Function &F = *Planned.F;
  assert(Offsets.contains(&F) && "the function is not in the table");
  IRBuilder<> Builder(F.getContext());
  moveTo(Builder, prepareStart(F));
  Value *Counter = emitFieldAddress(Builder, Start, Offsets.at(&F));
  if (!isGpu(*F.getParent())) {
    Builder.CreateAtomicRMW(AtomicRMWInst::Add, Counter, Builder.getInt64(1),
                            MaybeAlign(), AtomicOrdering::Monotonic);
    return;
  }
  if (Planned.MustStaySequential)
    keepSequential(Builder);
  F.setConvergent();
  emitCall(Builder, CYGNET_EMBEDDED_NAME(CYGNET_COUNT_CALL),
           Builder.getVoidTy(), Counter)
      ->setConvergent();
}

} // namespace cygnet
