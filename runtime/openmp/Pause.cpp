//===- Pause.cpp - Outliving a hard pause ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/Pause.h"

namespace cygnet::runtime {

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

void softenPauses(const LoadedImage &Libomp) {
  // Fortran's module binds to these names too.
  const Interposer Wrappers[] = {
      {"omp_pause_resource", reinterpret_cast<void *>(pauseDevice),
       &PauseDevice},
      {"omp_pause_resource_all", reinterpret_cast<void *>(pauseAllDevices),
       &PauseAllDevices}};
  interpose(Libomp, Wrappers, sizeof(Wrappers) / sizeof(*Wrappers));
}

} // namespace cygnet::runtime
