//===- Addresses.h - CPU samples by instruction ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The command turns the sampled addresses into source lines. The addresses are
// kept by site and not by path, so their number is bounded by the size of the
// code:
//
//   thread  site   module     offset   event  tick
//   1       solve  app        0x1a40     812     0
//   1       solve  libm.so.6  0x7c210     95     0
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ADDRESSES_ADDRESSES_H
#define CYGNET_HOST_ADDRESSES_ADDRESSES_H

#include "host/threads/Threads.h"
#include <link.h>

namespace cygnet::runtime {

/// Counts \p Taken, which fell on \p Path, for the instruction at \p Address.
/// \p Image is the loaded file that has it, or null. A signal handler calls
/// this.
void recordAddress(Thread &Sampled, const Node &Path, const dl_phdr_info *Image,
                   uintptr_t Address, Sample Taken);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ADDRESSES_ADDRESSES_H
