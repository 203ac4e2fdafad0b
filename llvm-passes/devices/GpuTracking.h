//===- GpuTracking.h - Telling the runtime of CUDA's and HIP's calls ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//   layout::GpuCall Call = {&Interface, GpuAction::WaitForStream, ..., Stream};
//   before_gpu_call(&Call);
//   Status = cudaStreamSynchronize(Stream);
//   after_gpu_call(&Call, Status);
//===----------------------------------------------------------------------===//

#ifndef CYGNET_DEVICES_GPUTRACKING_H
#define CYGNET_DEVICES_GPUTRACKING_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Surrounds each call that findGpuCalls finds with calls of the runtime, and
/// registers a layout::GpuUnit for each API that the file uses. A file that
/// uses neither CUDA nor HIP stays as it is.
void trackGpuCalls(llvm::Module &M, const ModulePlan &Planned);

} // namespace cygnet

#endif // CYGNET_DEVICES_GPUTRACKING_H
