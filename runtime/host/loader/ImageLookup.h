//===- ImageLookup.h - Which loaded file has an address -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A signal handler must know the file of the instruction that it interrupted,
// and so cannot call `dl_iterate_phdr`, which takes a lock.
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
