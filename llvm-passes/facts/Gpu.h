//===- Gpu.h - Recognising code for GPUs ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_GPU_H
#define CYGNET_FACTS_GPU_H

#include "llvm/IR/Module.h"

namespace cygnet {

bool isGpu(const llvm::Module &M);

/// Returns whether the host can launch \p F on a GPU.
bool isKernel(const llvm::Function &F);

} // namespace cygnet

#endif // CYGNET_FACTS_GPU_H
