//===- DeviceCounters.h - Call counts on a device -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each source file has one table on the device. For two functions it is:
//
//   Offset  0  layout::DeviceTable{Version, Count = 2, Bytes}
//          16  the counter of the first function
//          24  the counter of the second function
//          32  their two encoded sites
//
// The Clang plugin declares an *anchor* variable on both sides, which the
// offloading runtime maps like any other. On the device it points to the table,
// so the host can find and copy the table. DeviceRegistration.h is the host's
// side.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_DEVICES_DEVICECOUNTERS_H
#define CYGNET_DEVICES_DEVICECOUNTERS_H

#include "plan/Plan.h"
#include "llvm/IR/Module.h"

namespace cygnet {

class DeviceCounterTable {
public:
  /// Adds a table for those of \p Plans that are device counters, if any is.
  DeviceCounterTable(llvm::Module &M, llvm::ArrayRef<const Plan *> Plans);

  bool empty() const { return Offsets.empty(); }

  /// Counts the calls of one of the functions in the table.
  void insertCounter(const Plan &Planned) const;

private:
  /// The table's address, in the generic address space.
  llvm::Constant *Start = nullptr;
  llvm::DenseMap<const llvm::Function *, size_t> Offsets;
};

} // namespace cygnet

#endif // CYGNET_DEVICES_DEVICECOUNTERS_H
