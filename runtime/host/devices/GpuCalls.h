//===- GpuCalls.h - What a call of CUDA or HIP adds to the profile --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A launch gets a node beneath the path that makes it, and the library call
// hangs beneath that. A thread's copies go to the kernels next to them:
//
//   copy to the device, launch fill, launch sum, copy from the device, wait
//
//   main > fill [kernel]   has the first copy's bytes
//   main > sum [kernel]    has the second one's
//
// The time of a wait is shared among the kernels that end during it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_GPUCALLS_H
#define CYGNET_HOST_DEVICES_GPUCALLS_H

#include "cygnet/GpuLayout.h"

namespace cygnet::runtime {

/// These surround \p Call, whose result is \p Status.
void beginGpuCall(layout::GpuCall &Call);
void endGpuCall(layout::GpuCall &Call, int Status);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_GPUCALLS_H
