//===- AnonymousMappings.h - The memory that profiled code maps -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Compiled code reports its own calls of `mmap`. The runtime does not intercept
// that function: allocators map their blocks with it, and UCX and Open MPI
// patch the code that they find under its name.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_ANONYMOUSMAPPINGS_H
#define CYGNET_HOST_HEAP_ANONYMOUSMAPPINGS_H

namespace cygnet::runtime {

/// Sets the figures of all mappings to 0, and stops following them.
void forgetMappings();

void restartMappingsInChild();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_ANONYMOUSMAPPINGS_H
