//===- Writer.h - Encoding the profile ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Probes go on counting meanwhile. Nodes and sites are only ever appended, so
// any first part of them is a whole profile.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_WRITER_H
#define CYGNET_HOST_WRITER_H

#include "cygnet/Format.h"

namespace cygnet::runtime {

/// Gives 0 or an `errno` value. Needs Output held.
int writeProfile(long File, format::Process Process);

/// The first record of the profile at \p Path; only its numbers are valid.
bool readProcess(const char *Path, format::Process &Process);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_WRITER_H
