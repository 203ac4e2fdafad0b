//===- Units.h - Reading device counters back -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A unit is a source file with device counters. A device can be read only while
// its runtime is up. Exit handlers run in the reverse order of their
// registration, so each one here is registered just after that runtime's own.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_UNITS_H
#define CYGNET_HOST_DEVICES_UNITS_H

#include "cygnet/Layout.h"

namespace cygnet::runtime {

/// Reads the counters of \p Source when its library is closed or the program
/// exits. Gives true if no other unit is waiting for that.
bool addDeviceUnit(const layout::DeviceUnit &Source);

/// Notes that the calling thread's CUDA device has run a kernel.
void noteCudaLaunch();

/// Reads the calling thread's CUDA device, which is about to be reset.
void readBeforeCudaReset();

/// A forked child can use none of its parent's devices.
void forgetDevices();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_UNITS_H
