//===- TestLockWrappers.cpp - Telling a lock's test from its set ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/TestLockWrappers.h"

namespace cygnet::runtime {

__thread const void *LockTestCaller;

static constexpr const char *TestNames[] = {
    "omp_test_lock", "omp_test_nest_lock", "omp_test_lock_",
    "omp_test_nest_lock_"};
static void *LibompsTests[sizeof(TestNames) / sizeof(*TestNames)];

template <int Index> static int testInLibomp(void *Lock) {
  LockTestCaller = __builtin_return_address(0);
  int Result = reinterpret_cast<int (*)(void *)>(LibompsTests[Index])(Lock);
  LockTestCaller = nullptr;
  return Result;
}

template <int... Indices> static void wrapTests(const LoadedImage &Libomp) {
  const Interposer Wrappers[] = {
      {TestNames[Indices], reinterpret_cast<void *>(testInLibomp<Indices>),
       &LibompsTests[Indices]}...};
  interpose(Libomp, Wrappers, sizeof...(Indices));
}

void wrapLockTests(const LoadedImage &Libomp) { wrapTests<0, 1, 2, 3>(Libomp); }

} // namespace cygnet::runtime
