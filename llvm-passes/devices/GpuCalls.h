//===- GpuCalls.h - The calls of CUDA and HIP that the runtime follows ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_DEVICES_GPUCALLS_H
#define CYGNET_DEVICES_GPUCALLS_H

#include "cygnet/GpuLayout.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include <vector>

namespace cygnet {

/// A call of CUDA or HIP that launches a kernel, copies memory, waits or resets
/// a device. An operand that the call does not have is null.
struct GpuCallFacts {
  llvm::CallBase *Call = nullptr;
  layout::DeviceApi Api = layout::DeviceApi::Cuda;
  layout::GpuAction Action = layout::GpuAction::Launch;
  /// In this call, the null stream means the calling thread's default stream.
  bool HasPerThreadDefault = false;
  llvm::Value *Stream = nullptr;
  /// A cudaLaunchConfig_t or hipLaunchConfig_t, which has the stream.
  llvm::Value *Configuration = nullptr;
  llvm::Value *Kernel = nullptr;
  llvm::Value *To = nullptr, *From = nullptr, *Direction = nullptr;
  /// A copy moves Width times Height bytes, or Width bytes if Height is null.
  llvm::Value *Width = nullptr, *Height = nullptr;
};

std::vector<GpuCallFacts> findGpuCalls(llvm::Module &M);

/// Returns what the names of the API's functions start with.
llvm::StringRef gpuPrefix(layout::DeviceApi Api);

} // namespace cygnet

#endif // CYGNET_DEVICES_GPUCALLS_H
