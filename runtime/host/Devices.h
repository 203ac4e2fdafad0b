//===- Devices.h - Reading device counters back ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_DEVICES_H
#define CYGNET_HOST_DEVICES_H

#include "host/Sites.h"
#include "host/Text.h"

namespace cygnet::runtime {

/// What one source file counted on one device.
struct DeviceCounts {
  struct Counter {
    const KnownSite *Where;
    uint64_t BeforeReset;
    uint64_t Latest;
  };

  DeviceCounts *Next;
  const void *Unit;
  int Device;
  FixedString<32> Name;
  uint32_t Size;
  Counter *Counters;
};

/// Needs Output held.
const DeviceCounts *firstDeviceCounts();

/// A forked child can use none of its parent's devices.
void forgetDevices();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_DEVICES_H
