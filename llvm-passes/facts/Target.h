//===- Target.h - What a module is compiled for ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_FACTS_TARGET_H
#define CYGNET_FACTS_TARGET_H

#include "facts/ModuleFacts.h"
#include "llvm/IR/Module.h"

namespace cygnet {

TargetFacts readTarget(llvm::Module &M);

bool isGpu(const llvm::Module &M);

/// Returns whether the host can launch \p F on a GPU.
bool isKernel(const llvm::Function &F);

/// Returns whether Flang made \p M.
bool isFortran(const llvm::Module &M);

/// Returns whether the target can compile `llvm.returnaddress`.
bool hasReturnAddress(const llvm::Module &M);

/// Returns whether the target unwinds through Itanium-style landing pads.
bool supportsLandingPads(const llvm::Module &M);

/// Returns the variable through which the host finds the device counters of
/// \p M, or null. devices/DeviceCounters.h explains it.
llvm::GlobalVariable *findDeviceAnchor(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_FACTS_TARGET_H
