// The CPU offload target really runs the region, with the host's hooks, and
// both sides obey the list.

// REQUIRES: libomptarget
// RUN: echo 'function:skipped=skip' > %t.list
// RUN: for level in -O0 -O2; do clang %{hooks} %{cpu-offload} $level -rdynamic -fprofile-list=%t.list %s -o %t && \
// RUN:   env OMP_TARGET_OFFLOAD=mandatory %{events} %t | FileCheck %s || exit 1; done
// RUN: clang %{hooks} %{cpu-offload} %{arg}device=off -rdynamic %s -o %t
// RUN: %{events} %t | FileCheck %s --check-prefix=OFF

// The device's image is a library of its own, whose addresses have no names
// here.
// CHECK: events: main(?(?) onDevice){{$}}
// OFF: events: main(skipped(onDevice)){{$}}

#include "trace.h"
#include <omp.h>

int onDevice(void) { return !omp_is_initial_device(); }
int skipped(void) { return onDevice(); }

int main(void) {
  int Offloaded = 0;
#pragma omp target map(from : Offloaded)
  Offloaded = skipped();
  return !Offloaded || skipped();
}
