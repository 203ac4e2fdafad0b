//===- ImageLookup.h - Which loaded file has an address -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A signal handler must know the file of the instruction that it interrupted.
// `dl_iterate_phdr` takes a lock, and `_dl_find_object` needs glibc 2.35. So
// this walks the list of libraries that the loader keeps for debuggers.
//
// Another thread's `dlclose` may free a record of that list at any time. So the
// kernel is asked whether each record is readable, and a library counts only if
// its own program headers cover the address.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOADER_IMAGELOOKUP_H
#define CYGNET_HOST_LOADER_IMAGELOOKUP_H

#include <link.h>

namespace cygnet::runtime {

/// Notes the program and the kernel's vDSO, which the loader's list does not
/// have in a static program. Call this once, at the start.
void rememberFixedImages();

const dl_phdr_info &programImage();

/// Finds the image that has the code at \p Address, and returns false if there
/// is none. The result is valid while that code is loaded.
bool findImage(uintptr_t Address, dl_phdr_info &Found);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOADER_IMAGELOOKUP_H
