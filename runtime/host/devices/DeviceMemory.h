//===- DeviceMemory.h - A device's memory, through OpenMP or CUDA ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_DEVICEMEMORY_H
#define CYGNET_HOST_DEVICES_DEVICEMEMORY_H

#include "cygnet/Layout.h"
#include <stddef.h>

namespace cygnet::runtime {

int openMPDeviceCount(const layout::DeviceUnit &Unit);
/// Negative on an error.
int currentCudaDevice(const layout::DeviceUnit &Unit);

/// Leaves the calling thread with the CUDA device that it had.
class DeviceMemory {
public:
  DeviceMemory(const layout::DeviceUnit &Unit, int Device);
  ~DeviceMemory();

  /// \p Table stays null if the unit counts nothing on this device.
  bool findTable(char *&Table) const;
  bool copy(void *ToHost, const void *FromDevice, size_t Bytes) const;

private:
  const layout::DeviceUnit &Unit;
  int Device;
  int PreviousDevice = -1;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_DEVICEMEMORY_H
