//===- Interceptors.cpp - Interceptors of libomp's functions --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/Interceptors.h"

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

template <int... Indices>
static void interceptTests(const LoadedImage &Libomp) {
  const Interposer Interceptors[] = {
      {TestNames[Indices], reinterpret_cast<void *>(testInLibomp<Indices>),
       &LibompsTests[Indices]}...};
  interpose(Libomp, Interceptors, sizeof...(Indices));
}

static void *PauseDevice, *PauseAllDevices;

static int softened(int Kind) {
  constexpr int Soft = 1, Hard = 2;
  return Kind == Hard ? Soft : Kind;
}

static int pauseDevice(int Kind, int Device) {
  return reinterpret_cast<int (*)(int, int)>(PauseDevice)(softened(Kind),
                                                          Device);
}

static int pauseAllDevices(int Kind) {
  return reinterpret_cast<int (*)(int)>(PauseAllDevices)(softened(Kind));
}

void interceptLibomp(const LoadedImage &Libomp) {
  interceptTests<0, 1, 2, 3>(Libomp);
  // Fortran's module binds to these names too.
  const Interposer Interceptors[] = {
      {"omp_pause_resource", reinterpret_cast<void *>(pauseDevice),
       &PauseDevice},
      {"omp_pause_resource_all", reinterpret_cast<void *>(pauseAllDevices),
       &PauseAllDevices}};
  interpose(Libomp, Interceptors, sizeof(Interceptors) / sizeof(*Interceptors));
}

} // namespace cygnet::runtime
