//===- LibraryList.h - Searching the loader's list without its lock -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This serves where glibc has no `_dl_find_object`. It walks the list of
// libraries that the loader keeps for debuggers. Another thread's `dlclose` may
// free a record or unmap a library at any moment, so the kernel makes each
// read. A library counts only if its own program headers cover the address.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOADER_LIBRARYLIST_H
#define CYGNET_HOST_LOADER_LIBRARYLIST_H

#include <link.h>

namespace cygnet::runtime {

/// Returns the loader's record of the library that has the code at \p Address,
/// or null. That library's ELF header is at its load address.
const link_map *searchLibraryList(uintptr_t Address);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOADER_LIBRARYLIST_H
