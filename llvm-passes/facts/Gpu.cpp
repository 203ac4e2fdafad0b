//===- Gpu.cpp - Recognising code for GPUs --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "facts/Gpu.h"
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

} // namespace cygnet
