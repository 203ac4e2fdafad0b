//===- DeviceRegistration.cpp - The host's side of device counters --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "emit/DeviceRegistration.h"
#include "cygnet/EntryPoints.h"
#include "emit/IRHelpers.h"
#include "emit/placement/Boundaries.h"
#include "facts/CallGraph.h"
#include "facts/Target.h"

using namespace llvm;

namespace cygnet {

/// OpenMP's functions are declared weak, because a file with no target region
/// may be linked without libomptarget.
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
  assert(ApiIndex < std::size(layout::DeviceFunctionNames) &&
         "each API needs its functions' names");
  SmallVector<Constant *> Fields{Builder.getInt64(ApiIndex), Anchor, DsoHandle};
  for (const char *Symbol : layout::DeviceFunctionNames[ApiIndex])
    Fields.push_back(declareDeviceFunction(M, Symbol, Api));
  Constant *Content = ConstantStruct::getAnon(Fields);
  auto *Unit =
      new GlobalVariable(M, Content->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Content, "cygnet.unit");

  // Exit handlers run in the reverse order of their constructors. With this
  // priority the counters are read after the user's destructors have launched
  // their kernels, and before the device image is unregistered.
  constexpr int AfterImageRegistration = 102;
  callAtStartup(M, CYGNET_ENTRY_NAME(add_device_unit), Unit,
                AfterImageRegistration);
}

static bool isCudaReset(const Function &Callee) {
  return Callee.isDeclarationForLinker() &&
         Callee.getName() == "cudaDeviceReset";
}

static bool isCudaLaunch(const Function &Callee) {
  return Callee.isDeclarationForLinker() &&
         (Callee.getName().starts_with("cudaLaunch") ||
          Callee.getName().starts_with("cudaGraphLaunch"));
}

void trackCudaCalls(Module &M) {
  IRBuilder<> Builder(M.getContext());
  for (CallBase *Reset : findCalls(M, isCudaReset)) {
    moveTo(Builder, Reset);
    emitCall(Builder, CYGNET_ENTRY_NAME(before_cuda_reset),
             Builder.getVoidTy());
  }
  for (CallBase *Launch : findCalls(M, isCudaLaunch)) {
    // The runtime is passed the launch's `cudaError_t`.
    if (!Launch->getType()->isIntegerTy(32))
      continue;
    moveTo(Builder, placeAfter(*Launch));
    emitCall(Builder, CYGNET_ENTRY_NAME(after_cuda_launch), Builder.getVoidTy(),
             Launch);
  }
}

} // namespace cygnet
