//===- DeviceCells.h - Device counts in the live profile ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_DEVICECELLS_H
#define CYGNET_HOST_DEVICES_DEVICECELLS_H

#include "host/live/Cells.h"

namespace cygnet::runtime::live {

/// The calls of one function of one source file, on one device.
struct DeviceCount : Cell {
  static constexpr Kind CellKind = Kind::DeviceCount;
  Ref<Site> Function;
  Ref<char> Device;
  /// A reset of the device sets its counters back to 0.
  uint64_t CallsBeforeReset, LatestCalls;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_DEVICES_DEVICECELLS_H
