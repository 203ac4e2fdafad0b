//===- Addresses.h - CPU samples by instruction ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The command turns the sampled addresses into source lines, and into the names
// of code that has no probe:
//
//   thread  path        module     offset   event  tick
//   1       main;solve  app        0x1a40     812     0
//   1       main;solve  libm.so.6  0x7c210     95     0
//
// Past a limit, further addresses are kept by site and not by path, so that the
// size of the code bounds their number.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ADDRESSES_ADDRESSES_H
#define CYGNET_HOST_ADDRESSES_ADDRESSES_H

#include "host/threads/Threads.h"
#include <link.h>

namespace cygnet::runtime {

/// Where a sample's signal found its thread. The fields are those of
/// format::PathAddress.
struct SampledCode {
  Node &Path, &TruePath;
  format::CodeOwner Owner;
  /// The loaded file that has the instruction, or null.
  const dl_phdr_info *Image;
  uintptr_t Address;
};

/// A signal handler calls this.
void recordAddress(Thread &Sampled, const SampledCode &Code, Sample Taken);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ADDRESSES_ADDRESSES_H
