//===- DeviceCounters.cpp - Call counts on a device -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "probes/DeviceCounters.h"
#include "placement/Safety.h"
#include "probes/Bitcode.h"
#include "probes/Probe.h"
#include "llvm/IR/Assumptions.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace cygnet {

GlobalVariable *findDeviceAnchor(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getName().starts_with(layout::DeviceAnchorPrefix) &&
        !Variable.isDeclaration() && !Variable.getName().ends_with("_ref_ptr"))
      return &Variable;
  return nullptr;
}

static GlobalVariable *
createTable(Module &M, ArrayRef<std::pair<Function *, SiteName>> Counted) {
  std::string Sites;
  for (const auto &[F, Site] : Counted)
    Sites += Site.encode();
  layout::DeviceTable Head{CYGNET_LAYOUT_VERSION,
                           static_cast<uint32_t>(Counted.size()), 0};
  std::string Bytes(sizeof(Head) + Counted.size() * sizeof(uint64_t), '\0');
  Bytes += Sites;
  Head.Bytes = Bytes.size();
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

static bool hasSequentialKernel(Module &M) {
  constexpr unsigned ExecutionMode = 2, Spmd = 2;
  return any_of(M.globals(), [](GlobalVariable &Variable) {
    if (!Variable.getName().ends_with("_kernel_environment"))
      return false;
    Constant *Configuration =
        Variable.getInitializer()->getAggregateElement(0U);
    return Configuration->getAggregateElement(ExecutionMode)
               ->getUniqueInteger() != Spmd;
  });
}

/// OpenMPOpt may run a kernel's sequential part on all threads and guard only
/// its stores, which would count idle lanes. It leaves alone what has an asm.
static void keepSequential(IRBuilder<> &Builder) {
  CallInst *Opaque = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Builder.getVoidTy(), false), "", "",
                     /*hasSideEffects=*/true));
  Opaque->setDoesNotThrow();
  addAssumptions(*Opaque, {"omp_no_openmp"});
}

void insertDeviceCounters(Module &M,
                          ArrayRef<std::pair<Function *, SiteName>> Counted) {
  GlobalVariable *Table = createTable(M, Counted);
  IRBuilder<> Builder(M.getContext());
  Constant *Start =
      ConstantExpr::getPointerBitCastOrAddrSpaceCast(Table, Builder.getPtrTy());
  if (GlobalVariable *Anchor = findDeviceAnchor(M))
    Anchor->setInitializer(Start);
  else
    appendToCompilerUsed(M, Table);

  bool IsOpenMP = M.getModuleFlag("openmp-device");
  bool HasSequentialKernel = hasSequentialKernel(M);
  size_t Offset = sizeof(layout::DeviceTable);
  for (const auto &[F, Site] : Counted) {
    admitSideEffects(*F);
    moveTo(Builder, findStart(*F));
    Value *Counter =
        Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Start, Offset);
    Offset += sizeof(uint64_t);
    if (isGpu(M)) {
      if (Site.Kind == format::SiteKind::Function
              ? IsOpenMP
              : HasSequentialKernel && Site.Kind != format::SiteKind::Parallel)
        keepSequential(Builder);
      F->setConvergent();
      emitCall(Builder, "__cygnet_count_call", Builder.getVoidTy(), Counter)
          ->setConvergent();
    } else {
      Builder.CreateAtomicRMW(AtomicRMWInst::Add, Counter, Builder.getInt64(1),
                              MaybeAlign(), AtomicOrdering::Monotonic);
    }
  }
  if (isGpu(M))
    linkRuntimePart(M, RuntimePart::DeviceCounters,
                    GlobalValue::InternalLinkage);
}

/// OpenMP's functions are weak: a file with no target region may be linked
/// without libomptarget.
static Constant *declareDeviceFunction(Module &M, const char *Symbol,
                                       layout::DeviceApi Api) {
  if (!Symbol)
    return ConstantPointerNull::get(PointerType::getUnqual(M.getContext()));
  if (GlobalValue *Known = M.getNamedValue(Symbol))
    return Known;
  return Function::Create(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      Api == layout::DeviceApi::OpenMP ? GlobalValue::ExternalWeakLinkage
                                       : GlobalValue::ExternalLinkage,
      Symbol, M);
}

void announceDeviceCounters(Module &M, layout::DeviceApi Api) {
  GlobalVariable *Anchor = findDeviceAnchor(M);
  if (!Anchor)
    return;
  IRBuilder<> Builder(M.getContext());
  auto *DsoHandle = cast<GlobalValue>(
      M.getOrInsertGlobal("__dso_handle", Builder.getInt8Ty()));
  DsoHandle->setVisibility(GlobalValue::HiddenVisibility);

  static_assert(offsetof(layout::DeviceUnit, Functions) == 3 * sizeof(void *));
  auto ApiIndex = static_cast<uint64_t>(Api);
  SmallVector<Constant *> Fields{Builder.getInt64(ApiIndex), Anchor, DsoHandle};
  for (const char *Symbol : layout::DeviceFunctionNames[ApiIndex])
    Fields.push_back(declareDeviceFunction(M, Symbol, Api));
  Constant *Content = ConstantStruct::getAnon(Fields);
  auto *Unit =
      new GlobalVariable(M, Content->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Content, "cygnet.unit");

  // After the image is registered, so that at exit it is read before it goes;
  // before the user's objects, so that their destructors' kernels count.
  constexpr int AfterImageRegistration = 102;
  callAtStartup(M, CYGNET_ENTRY_NAME(add_device_unit), Unit,
                AfterImageRegistration);
}

void trackCudaCalls(Module &M) {
  IRBuilder<> Builder(M.getContext());
  for (CallBase *Reset : findCalls(
           M, [](StringRef Callee) { return Callee == "cudaDeviceReset"; })) {
    moveTo(Builder, Reset);
    emitCall(Builder, CYGNET_ENTRY_NAME(before_cuda_reset),
             Builder.getVoidTy());
  }
  for (CallBase *Launch : findCalls(M, [](StringRef Callee) {
         return Callee.starts_with("cudaLaunch") ||
                Callee.starts_with("cudaGraphLaunch");
       })) {
    if (!Launch->getType()->isIntegerTy(32))
      continue;
    moveTo(Builder, placeAfter(*Launch));
    emitCall(Builder, CYGNET_ENTRY_NAME(after_cuda_launch), Builder.getVoidTy(),
             Launch);
  }
}

} // namespace cygnet
