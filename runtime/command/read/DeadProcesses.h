//===- DeadProcesses.h - Finishing profiles before they are read ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_DEADPROCESSES_H
#define CYGNET_COMMAND_READ_DEADPROCESSES_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace cygnet {

/// A process that was killed has left its last calls in memory on this machine.
/// This writes them to those of its files that are among \p FilesOrFolders.
void finishDeadProcesses(llvm::ArrayRef<std::string> FilesOrFolders);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_DEADPROCESSES_H
