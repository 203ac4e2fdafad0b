//===- DeviceRecords.cpp - Saving device counts ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/devices/DeviceCells.h"
#include "host/files/Writer.h"

namespace cygnet::runtime {

void putDevicesRecords(Writer &Save) {
  Save.forEach<live::DeviceCount>([&](const live::DeviceCount &Count, auto) {
    if (uint64_t Calls = Count.CallsBeforeReset + Count.LatestCalls)
      Save.Out.put(format::DeviceCount{Save.get(Count.Function).Number, Calls,
                                       Save.Profile.text(Count.Device)});
  });
}

} // namespace cygnet::runtime
