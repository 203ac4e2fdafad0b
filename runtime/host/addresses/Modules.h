//===- Modules.h - The files that sampled code came from ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A module is the program or one of its libraries. It is noted when the first
// sample falls in it, so the profile outlives dlclose.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ADDRESSES_MODULES_H
#define CYGNET_HOST_ADDRESSES_MODULES_H

#include "host/addresses/AddressCells.h"
#include "host/live/Memory.h"
#include <link.h>

namespace cygnet::runtime {

struct KnownModule : live::Module {
  KnownModule *Older;
  /// The name and the bias tell this module from a later library at the same
  /// address.
  const char *LoadedName;
  uintptr_t LoadBias;
};

/// The module of \p Image, which the calling thread was executing. Returns null
/// if there is no memory. A signal handler may call this.
const KnownModule *findModule(const dl_phdr_info &Image);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ADDRESSES_MODULES_H
