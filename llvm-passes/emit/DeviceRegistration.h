//===- DeviceRegistration.h - The host's side of device counters ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_EMIT_DEVICEREGISTRATION_H
#define CYGNET_EMIT_DEVICEREGISTRATION_H

#include "cygnet/Layout.h"
#include "llvm/IR/Module.h"

namespace cygnet {

/// Adds a constructor that gives the runtime a layout::DeviceUnit for this
/// file's anchor. It does nothing if \p M has no anchor.
void announceDeviceCounters(llvm::Module &M, layout::DeviceApi Api);

/// Tells the runtime which CUDA devices were used, and when one is reset.
void trackCudaCalls(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_EMIT_DEVICEREGISTRATION_H
