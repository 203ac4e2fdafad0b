//===- Writer.h - From the runtime's data to records ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes go on counting meanwhile. Nodes and sites are only ever appended, so
// any first part of them is a whole profile. Writing changes nothing.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_WRITER_H
#define CYGNET_HOST_OUTPUT_WRITER_H

#include "host/output/Encoding.h"
#include "host/tree/Node.h"

namespace cygnet::runtime {

/// Puts all records that follow the Process record. \p StartNs is the monotonic
/// clock's time at the start of the process.
void putProfile(Encoder &Out, uint64_t StartNs) REQUIRES(FiguresLock);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_WRITER_H
