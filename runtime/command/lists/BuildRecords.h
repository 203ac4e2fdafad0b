//===- BuildRecords.h - The functions that a build compiled ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads the files that -fsave-optimization-record writes.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_LISTS_BUILDRECORDS_H
#define CYGNET_COMMAND_LISTS_BUILDRECORDS_H

#include "selection/Identity.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cygnet {

/// Returns each function that Cygnet gave a verdict on, once. A folder stands
/// for all `*.opt.yaml` and `*.opt.bitstream` files beneath it.
llvm::Expected<std::vector<Identity>>
readBuildRecords(llvm::ArrayRef<std::string> Arguments);

} // namespace cygnet

#endif // CYGNET_COMMAND_LISTS_BUILDRECORDS_H
