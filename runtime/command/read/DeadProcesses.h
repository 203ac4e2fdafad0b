//===- DeadProcesses.h - Finishing profiles before they are read ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_DEADPROCESSES_H
#define CYGNET_COMMAND_READ_DEADPROCESSES_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace cygnet {

/// A process that was killed has left its live profile in this machine's
/// memory. This saves each such profile whose file is among \p FilesOrFolders.
void finishDeadProcesses(llvm::ArrayRef<std::string> FilesOrFolders);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_DEADPROCESSES_H
