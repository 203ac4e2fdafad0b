//===- Target.cpp - What a module is compiled for -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/Target.h"
#include "cygnet/EntryPoints.h"
#include "facts/HookNames.h"
#include "facts/Hooks.h"
#include "facts/OpenMPNames.h"
#include "llvm/IR/Constants.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cygnet {

bool isGpu(const Module &M) {
  Triple Target(M.getTargetTriple());
  return Target.isNVPTX() || Target.isAMDGPU() || Target.isSPIRV();
}

bool isKernel(const Function &F) {
  if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
      F.getCallingConv() == CallingConv::PTX_Kernel)
    return true;
  const NamedMDNode *Notes =
      F.getParent()->getNamedMetadata("nvvm.annotations");
  return Notes && any_of(Notes->operands(), [&](const MDNode *Note) {
           return Note->getNumOperands() &&
                  mdconst::dyn_extract_or_null<Function>(Note->getOperand(0)) ==
                      &F;
         });
}

bool isFortran(const Module &M) { return M.getSourceFileName() == "FIRModule"; }

bool hasReturnAddress(const Module &M) {
  Triple Target(M.getTargetTriple());
  return Target.getArch() == Triple::UnknownArch || Target.isX86() ||
         Target.isAArch64() || Target.isARM() || Target.isThumb() ||
         Target.isPPC() || Target.isRISCV() || Target.isSystemZ() ||
         Target.isMIPS() || Target.isSPARC() || Target.isLoongArch() ||
         Target.isAMDGCN() || Target.isOSEmscripten() || Target.isVE() ||
         Target.getArch() == Triple::hexagon ||
         Target.getArch() == Triple::msp430;
}

bool supportsLandingPads(const Module &M) {
  Triple Target(M.getTargetTriple());
  return !isGpu(M) && !Target.isOSWindows() && !Target.isWasm() &&
         !Target.isBPF() && Target.getArch() != Triple::avr;
}

GlobalVariable *findDeviceAnchor(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getName().starts_with(layout::DeviceAnchorPrefix) &&
        !Variable.isDeclaration() &&
        !openmp::isReferencePointer(Variable.getName()))
      return &Variable;
  return nullptr;
}

TargetFacts readTarget(Module &M) {
  Triple Target(M.getTargetTriple());
  const DataLayout &Layout = M.getDataLayout();
  TargetFacts Facts;
  Facts.IsGpu = isGpu(M);
  Facts.IsOffloadDevice = Facts.IsGpu || openmp::isDeviceModule(M);
  // Probes use the offsets that Layout.h had when this plugin was compiled, so
  // the target must lay data out as the plugin's host does.
  Facts.CanProfile =
      Layout.getPointerSize() == sizeof(void *) &&
      Layout.isLittleEndian() == sys::IsLittleEndianHost &&
      (Target.isOSLinux() || Target.getArch() == Triple::UnknownArch);
  Facts.CanGuard = Target.isOSLinux() && Layout.getPointerSize() == 8;
  Facts.HasGpuRuntime = Target.isNVPTX() || Target.isAMDGCN();
  Facts.DefinesWorkingHook = !all_of(findDefinedHooks(M), isEmptyHook);
  Facts.IsInstrumented = any_of(M, [](const Function &F) {
    return F.hasFnAttribute(SelectedAttribute) ||
           F.getName() == CYGNET_ENTRY_NAME(add_device_unit) ||
           F.getName() == CYGNET_ENTRY_NAME(add_gpu_unit);
  });
  return Facts;
}

} // namespace cygnet
