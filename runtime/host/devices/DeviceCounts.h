//===- DeviceCounts.h - The counts read from devices ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_DEVICECOUNTS_H
#define CYGNET_HOST_DEVICES_DEVICECOUNTS_H

#include "host/base/Text.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

/// What one source file counted on one device. FiguresLock guards all of it.
struct DeviceCounts {
  struct Function {
    /// This is null until the function has been called.
    const KnownSite *Site;
    /// A reset of the device sets its counters back to 0.
    uint64_t CallsBeforeReset;
    uint64_t LatestCalls;
  };

  DeviceCounts *Next;
  /// This only tells the source files apart.
  const void *Unit;
  int Device;
  FixedString<32> DeviceName;
  uint32_t FunctionCount;
  Function *Functions;
};

const DeviceCounts *firstDeviceCounts() REQUIRES(FiguresLock);

/// Takes the counts from a copy of a device's \p Table. False if the table is
/// damaged, or if there is no memory.
bool keepDeviceCounts(const void *Unit, layout::DeviceApi Api, int Device,
                      const layout::DeviceTable &Table) EXCLUDES(FiguresLock);

/// Notes that the device's counters are about to go back to 0.
void noteDeviceReset(const void *Unit, int Device) EXCLUDES(FiguresLock);

void forgetDeviceCounts() REQUIRES(FiguresLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_DEVICECOUNTS_H
