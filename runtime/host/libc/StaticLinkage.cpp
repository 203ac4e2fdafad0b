//===- StaticLinkage.cpp - The runtime inside a static program ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/System.h"
#include "host/libc/Linkage.h"
#include "host/libc/Wrapped.h"
#include "host/tree/Context.h"

#include <sys/mman.h>

using namespace cygnet::runtime;
using cygnet::layout::Edge;
using cygnet::layout::ThreadSlots;

using AnyFunction = long (*)(long, long, long, long, long, long, long);

// No intercepted function has more arguments than these, or one that is not a
// number or a pointer. The definitions are weak, so that a program's own
// interceptors win.
#define CYGNET_WRAP_DYNAMIC(Name, Result, Parameters)
#define CYGNET_WRAP(Name, Result, Parameters)                                  \
  extern "C" __attribute__((weak)) Result __real_##Name Parameters;            \
  extern "C" __attribute__((weak)) long __wrap_##Name(                         \
      long A, long B, long C, long D, long E, long F, long G) {                \
    __atomic_store_n(&real::Name, &__real_##Name, __ATOMIC_RELAXED);           \
    void *volatile Interceptor = reinterpret_cast<void *>(interceptor::Name);  \
    return reinterpret_cast<AnyFunction>(Interceptor)(A, B, C, D, E, F, G);    \
  }
#include "host/libc/Wrapped.def"

#define CYGNET_ALLOCATOR_DYNAMIC(Symbol, Name, Action, Arguments)
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  extern "C"                                                                   \
      __attribute__((weak)) cygnet::layout::AllocatorFunction __real_##Symbol; \
  extern "C" __attribute__((weak)) uintptr_t __wrap_##Symbol(                  \
      uintptr_t A, uintptr_t B, uintptr_t C) {                                 \
    return CYGNET_ENTRY(allocator_##Symbol)(A, B, C, __real_##Symbol);         \
  }
#include "cygnet/Allocators.def"

bool cygnet::runtime::isWrappedByLinker() { return __real_sigaction; }
bool cygnet::runtime::stayLoaded() { return true; }
bool cygnet::runtime::adoptSlots(const ThreadSlots &) { return true; }
void cygnet::runtime::waitForLoads() {}
bool cygnet::runtime::isBeingUnloaded() { return false; }

/// The compiler must not reuse an address from before the thread pointer
/// changed.
__attribute__((noinline)) static char *findSlots() {
  asm volatile("");
  return reinterpret_cast<char *>(&threadSlots());
}

// No address has been relocated yet, and there is no stack canary.
__attribute__((no_stack_protector)) static void lendThreadPointer() {
  constexpr intptr_t Margin = 64 << 10;
  static void *FirstBlock[16];
  prepareThreadBlock(FirstBlock);
  setThreadPointer(FirstBlock);
  intptr_t Distance = reinterpret_cast<intptr_t>(findSlots()) -
                      reinterpret_cast<intptr_t>(FirstBlock);
  intptr_t Reach = (larger(Distance, -Distance) + 2 * Margin) & -Margin;
  long Start = rawSyscall(SYS_mmap, 0, 2 * Reach, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Start < 0)
    return;
  auto *Block = reinterpret_cast<void **>(Start + Reach);
  prepareThreadBlock(Block);
  setThreadPointer(Block);
  // The address of SuspendedRow would need a relocation. Any zeros will do.
  reinterpret_cast<ThreadSlots *>(findSlots())->Current =
      reinterpret_cast<Edge *>(Start + cygnet::layout::UncollectedBit);
}

extern "C" __attribute__((weak)) long
__real___libc_start_main(long, long, long, long, long, long, long);

extern "C" __attribute__((weak, no_stack_protector)) long
__wrap___libc_start_main(long A, long B, long C, long D, long E, long F,
                         long G) {
  if (lacksThreadPointer())
    lendThreadPointer();
  return __real___libc_start_main(A, B, C, D, E, F, G);
}
