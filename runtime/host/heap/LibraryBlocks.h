//===- LibraryBlocks.h - The blocks that libc and libstdc++ keep ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The C and C++ libraries never free the buffers of the standard streams, the
// data of locales and the like. Those blocks are no leaks of the program's.
// `__libc_freeres` would free them, but may crash a thread that still runs.
//
// So they are found as a conservative garbage collector would find them. A
// block is the library's if one of its variables points to it, or if another
// such block does.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_LIBRARYBLOCKS_H
#define CYGNET_HOST_HEAP_LIBRARYBLOCKS_H

#include "host/heap/BlockTable.h"

namespace cygnet::runtime {

/// Notes where the variables of the libraries lie. This takes the loader's
/// lock, so call it with no lock of the runtime's.
void findDataOfLibraries();

/// Takes the libraries' blocks out of \p Table, and calls \p Visit with each.
void takeBlocksOfLibraries(BlockTable &Table, void (*Visit)(Block Kept));

/// Frees libstdc++'s reserve for exceptions. Where that library is linked
/// statically, no known variable leads to it. Only a throw that finds no other
/// memory uses the reserve.
void freeExceptionPool();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_LIBRARYBLOCKS_H
