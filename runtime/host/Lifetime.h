//===- Lifetime.h - What other parts do at the start and end --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The OpenMP tool defines these. The static runtime has none.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIFETIME_H
#define CYGNET_HOST_LIFETIME_H

namespace cygnet::runtime {

__attribute__((weak, visibility("hidden"))) void prepareOpenMP();
__attribute__((weak, visibility("hidden"))) void resetOpenMPInChild();
__attribute__((weak, visibility("hidden"))) bool isOpenMPToolActive();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LIFETIME_H
