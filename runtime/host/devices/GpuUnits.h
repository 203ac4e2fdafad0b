//===- GpuUnits.h - The files that use CUDA or HIP, and their counters ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A device can be read only while the vendor's runtime is up. That runtime
// registers its own shutdown as an exit handler when it is first used, and
// handlers run in the reverse order of their registration. So a unit registers
// its handler after a launch, and again if a destructor launches once that
// handler has run.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_GPUUNITS_H
#define CYGNET_HOST_DEVICES_GPUUNITS_H

#include "host/devices/Gpus.h"

namespace cygnet::runtime {

// The caller of all that follows holds DeviceLock.

/// Returns null if no unit has a kernel with this handle.
const layout::GpuKernel *findKernel(const void *Handle);

/// Whether some unit has counters.
bool countsOnGpus();

/// A kernel has been launched on \p Used.
void noteLaunch(Gpu &Used);

/// Whether it is time to read \p Device at a safe point.
bool isReadDue(const Gpu &Device);
/// Reads the counters of the calling thread's device if it is idle.
void readIfIdle(Gpu &Current, Vendor &Calls);

/// Reads a device that is never idle, by copies in \p Stream, for which the
/// calling thread has just waited.
void readBesideKernels(Gpu &Current, void *Stream);

/// The calling thread's device is about to be reset. In CUDA, it then loses its
/// counters and events.
void prepareForReset(Gpu &Current, const layout::GpuInterface &Interface);

/// A forked child counts nothing on devices.
void forgetGpuCounters();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_GPUUNITS_H
