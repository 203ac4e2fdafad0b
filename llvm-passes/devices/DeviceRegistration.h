//===- DeviceRegistration.h - The host's side of device counters ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_DEVICES_DEVICEREGISTRATION_H
#define CYGNET_DEVICES_DEVICEREGISTRATION_H

#include "llvm/IR/Module.h"

namespace cygnet {

/// Returns the function \p Symbol of a device's runtime. Unless the file calls
/// it too, it is declared weak, since the program may be linked without it.
llvm::Constant *declareDeviceFunction(llvm::Module &M,
                                      const llvm::Twine &Symbol);

/// Returns `__dso_handle`, which ties an exit handler to the library that
/// registered it.
llvm::Constant *dsoHandle(llvm::Module &M);

/// Adds a private constant that has these \p Fields.
llvm::Constant *emitRecord(llvm::Module &M, const llvm::Twine &Name,
                           llvm::ArrayRef<llvm::Constant *> Fields);

/// Adds a constructor that passes \p Unit to the runtime's \p Entry.
void announceUnit(llvm::Module &M, llvm::StringRef Entry, llvm::Constant *Unit);

/// Adds a constructor that passes the runtime a layout::DeviceUnit for this
/// file's anchor (see DeviceCounters.h), if it has one.
void announceOpenMPCounters(llvm::Module &M);

/// Inserts calls that tell the runtime of each target directive, and of the
/// safe points at which it may read a device's counters.
void trackTargetDirectives(llvm::Module &M);

} // namespace cygnet

#endif // CYGNET_DEVICES_DEVICEREGISTRATION_H
