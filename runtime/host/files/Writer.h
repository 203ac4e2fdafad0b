//===- Writer.h - From a live profile to records --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes go on counting meanwhile. Cells are only ever appended, so any first
// part of them is a whole profile. Writing changes nothing.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_WRITER_H
#define CYGNET_HOST_FILES_WRITER_H

#include "host/files/Encoding.h"
#include "host/live/View.h"

namespace cygnet::runtime {

/// Puts all records of \p Profile, whose process is the caller's unless it
/// \p HasDied. Returns false if the cells are damaged.
bool putProfile(Encoder &Out, const live::View &Profile, bool HasDied);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_WRITER_H
