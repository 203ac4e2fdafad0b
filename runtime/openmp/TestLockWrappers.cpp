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

static int testLock(void *Real, void *Lock, const void *Caller) {
  // An exported wrapper calls the one in libomp's table.
  const void *Outer = LockTestCaller;
  LockTestCaller = Outer ? Outer : Caller;
  int Result = reinterpret_cast<int (*)(void *)>(Real)(Lock);
  LockTestCaller = Outer;
  return Result;
}

static constexpr const char *TestNames[] = {
    "omp_test_lock", "omp_test_nest_lock", "omp_test_lock_",
    "omp_test_nest_lock_"};
static void *LibompsTests[sizeof(TestNames) / sizeof(*TestNames)];

template <int Index> static int testInLibomp(void *Lock) {
  return testLock(LibompsTests[Index], Lock, __builtin_return_address(0));
}

template <int... Indices> static void wrapTests(const LoadedImage &Libomp) {
  const Interposer Wrappers[] = {
      {TestNames[Indices], reinterpret_cast<void *>(testInLibomp<Indices>),
       &LibompsTests[Indices]}...};
  Libomp.interpose(Wrappers, sizeof...(Indices));
}

void wrapLockTests(const LoadedImage &Libomp) { wrapTests<0, 1, 2, 3>(Libomp); }

} // namespace cygnet::runtime

// Programs that are already linked may have found these names only here.
#define CYGNET_WRAP_TEST(Name)                                                 \
  extern "C" __attribute__((visibility("default"))) int Name(void *Lock) {     \
    static cygnet::runtime::Shared<void *> Real;                               \
    if (!Real.load())                                                          \
      Real.store(cygnet::runtime::findInOpenMP(#Name));                        \
    return cygnet::runtime::testLock(Real.load(), Lock,                        \
                                     __builtin_return_address(0));             \
  }

CYGNET_WRAP_TEST(omp_test_lock)
CYGNET_WRAP_TEST(omp_test_nest_lock)
// Fortran calls them by these names.
CYGNET_WRAP_TEST(omp_test_lock_)
CYGNET_WRAP_TEST(omp_test_nest_lock_)
