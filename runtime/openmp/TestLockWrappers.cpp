//===- TestLockWrappers.cpp - Telling a lock's test from its set ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/TestLockWrappers.h"
#include "host/base/Log.h"
#include "host/base/Shared.h"
#include <dlfcn.h>
#include <stdlib.h>

namespace cygnet::runtime {

__thread const void *LockTestCaller;

static void *findInOpenMP(const char *Symbol) {
  if (void *Next = dlsym(RTLD_NEXT, Symbol))
    return Next;
  // A plugin may have loaded the OpenMP library privately.
  static constexpr const char *Libraries[] = {"libomp.so.5", "libomp.so",
                                              "libiomp5.so", "libgomp.so.1"};
  for (const char *Name : Libraries)
    if (void *Library = dlopen(Name, RTLD_LAZY | RTLD_NOLOAD))
      return dlsym(Library, Symbol);
  say(Message() << Symbol << " was called, but no OpenMP library is loaded");
  abort();
}

static int testLock(Shared<void *> &Real, const char *Symbol, void *Lock,
                    const void *Caller) {
  if (!Real.load())
    Real.store(findInOpenMP(Symbol));
  LockTestCaller = Caller;
  int Result = reinterpret_cast<int (*)(void *)>(Real.load())(Lock);
  LockTestCaller = nullptr;
  return Result;
}

} // namespace cygnet::runtime

#define CYGNET_WRAP_TEST(Name)                                                 \
  extern "C" __attribute__((visibility("default"))) int Name(void *Lock) {     \
    static cygnet::runtime::Shared<void *> Real;                               \
    return cygnet::runtime::testLock(Real, #Name, Lock,                        \
                                     __builtin_return_address(0));             \
  }

CYGNET_WRAP_TEST(omp_test_lock)
CYGNET_WRAP_TEST(omp_test_nest_lock)
// Fortran calls them by these names.
CYGNET_WRAP_TEST(omp_test_lock_)
CYGNET_WRAP_TEST(omp_test_nest_lock_)
