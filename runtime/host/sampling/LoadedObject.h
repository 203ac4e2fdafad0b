//===- LoadedObject.h - The loaded file that holds an address -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_SAMPLING_LOADEDOBJECT_H
#define CYGNET_HOST_SAMPLING_LOADEDOBJECT_H

#include <dlfcn.h>
#include <stdint.h>

// Only glibc 2.35 and later can tell a signal handler where an address lies.
#define CYGNET_FINDS_LOADED_OBJECTS __GLIBC_PREREQ(2, 35)

#if CYGNET_FINDS_LOADED_OBJECTS
// A compiler may link against an older glibc than the machine's, as conda's do.
#pragma weak _dl_find_object

namespace cygnet::runtime {

inline bool findLoadedObject(uintptr_t Address, dl_find_object &Loaded) {
  return _dl_find_object &&
         _dl_find_object(reinterpret_cast<void *>(Address), &Loaded) == 0;
}

} // namespace cygnet::runtime
#endif

#endif // CYGNET_HOST_SAMPLING_LOADEDOBJECT_H
