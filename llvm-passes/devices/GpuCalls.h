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

/// A call that launches, copies, waits or resets. An operand that it does not
/// have is null.
struct GpuCallFacts {
  llvm::CallBase *Call = nullptr;
  layout::DeviceApi Api = layout::DeviceApi::Cuda;
  layout::GpuAction Action = layout::GpuAction::Launch;
  /// The null stream means the calling thread's own.
  bool HasPerThreadDefault = false;
  llvm::Value *Stream = nullptr;
  /// A cudaLaunchConfig_t or hipLaunchConfig_t, which has the stream.
  llvm::Value *Configuration = nullptr;
  llvm::Value *Kernel = nullptr;
  llvm::Value *To = nullptr, *From = nullptr, *Direction = nullptr;
  /// The bytes of a copy are the product of these.
  llvm::Value *Width = nullptr, *Height = nullptr;
};

std::vector<GpuCallFacts> findGpuCalls(llvm::Module &M);

/// Returns what the names of the API's functions start with.
llvm::StringRef gpuPrefix(layout::DeviceApi Api);

} // namespace cygnet

#endif // CYGNET_DEVICES_GPUCALLS_H
