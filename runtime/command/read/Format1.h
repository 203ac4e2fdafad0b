//===- Format1.h - Reading format version 1 -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The records of format 1 have no lengths, and its paths have times in place of
// samples. This format is frozen: docs/reference/format.md describes it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_FORMAT1_H
#define CYGNET_COMMAND_READ_FORMAT1_H

#include "host/files/Encoding.h"
#include "read/Records.h"

namespace cygnet {

using runtime::Decoder;

/// These read what follows a record's tag.
format::Process readFormat1Process(Decoder &In);
void readFormat1Record(uint64_t Tag, Decoder &In, Records &File);

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_FORMAT1_H
