//===- StaticWrappers.cpp - Wrapping libc in a static program -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/libc/Wrapped.h"

using namespace cygnet::runtime;

using AnyFunction = long (*)(long, long, long, long, long, long, long);

// No wrapped function has more arguments than these, or one that is not a
// number or a pointer. The definitions are weak, so that a program's own
// wrappers win.
#define CYGNET_WRAP_DYNAMIC(Name, Result, Parameters)
#define CYGNET_WRAP(Name, Result, Parameters)                                  \
  extern "C" __attribute__((weak)) Result __real_##Name Parameters;            \
  extern "C" __attribute__((weak)) long __wrap_##Name(                         \
      long A, long B, long C, long D, long E, long F, long G) {                \
    __atomic_store_n(&real::Name, &__real_##Name, __ATOMIC_RELAXED);           \
    void *volatile Wrapper = reinterpret_cast<void *>(wrapper::Name);          \
    return reinterpret_cast<AnyFunction>(Wrapper)(A, B, C, D, E, F, G);        \
  }
#include "host/libc/Wrapped.def"

bool cygnet::runtime::isWrappedByLinker() { return __real_sigaction; }
