//===- LatestRun.h - Which profiles belong to the last run ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_LATESTRUN_H
#define CYGNET_COMMAND_READ_LATESTRUN_H

#include "read/Records.h"

namespace cygnet {

/// Returns the profile that was written last, those of the processes that
/// started it or that it started, and under MPI those of the ranks that ran
/// beside it.
std::vector<ProcessInfo> latestRun(llvm::ArrayRef<ProcessInfo> All);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_LATESTRUN_H
