//===- Interceptors.h - Counting every call of an allocator ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each function of cygnet/Allocators.def has one interceptor. It does what a
// probe does, counts the bytes, and under CYGNET_HEAP follows the block. A call
// gets to it in one of three ways:
//
//   from any loaded file    by a patched binding, as libc's functions do
//   in a static program     by the linker's option --wrap
//   from compiled code      by an entry point, which gets the callee too
//
// The third also serves an allocator that is linked into the same file, whose
// calls have no binding. `operator new` calls `malloc`, so a call may pass
// several interceptors. Only the outermost counts it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_INTERCEPTORS_H
#define CYGNET_HOST_HEAP_INTERCEPTORS_H

#include "cygnet/Allocators.h"
#include "host/loader/SymbolTable.h"

namespace cygnet::runtime {

enum AllocatorIndex : uint8_t {
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments) IndexOf_##Symbol,
#include "cygnet/Allocators.def"
};

/// Until this is called, the interceptors only pass their calls on. If the
/// allocator \p IsSanitized, they keep out of its stack traces.
void startCountingAllocations(layout::AllocatorSet Followed = 0,
                              bool IsSanitized = false);

/// Returns the interceptor of an element of layout::Allocators.
Interposer interposerOfAllocator(size_t Index);

/// The operators of libstdc++ and libc++ only call `malloc` and `free`, which
/// would take each call through up to three interceptors. This makes the usual
/// operators' interceptors call the allocator themselves, and returns those.
layout::AllocatorSet bypassStandardOperators();

/// Finds the process's allocator, makes all loaded files call the interceptors
/// in its place, and starts counting. Call this once, when the runtime has made
/// its own calls of libc.
void interceptAllocators();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_INTERCEPTORS_H
