//===- DeviceCounters.h - Call counts on a device -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each source file has one table on the device, with its counters and their
// names. The frontend declares an *anchor* variable on both sides, which the
// offloading runtime maps like any other; on the device it points to the table.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_PROBES_DEVICECOUNTERS_H
#define CYGNET_PROBES_DEVICECOUNTERS_H

#include "probes/Site.h"

namespace cygnet {

/// The device's side.
void insertDeviceCounters(
    llvm::Module &M,
    llvm::ArrayRef<std::pair<llvm::Function *, SiteName>> Counted);

/// The host's side: announces the anchor, if there is one, to the runtime.
void announceDeviceCounters(llvm::Module &M, layout::DeviceApi Api);

/// Tells the runtime which CUDA devices were used, and when one is reset.
void trackCudaCalls(llvm::Module &M);

llvm::GlobalVariable *findDeviceAnchor(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_PROBES_DEVICECOUNTERS_H
