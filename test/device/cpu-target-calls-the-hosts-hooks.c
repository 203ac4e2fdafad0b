// The CPU offload target really runs the region, with the host's hooks, and
// both sides obey the list.

// REQUIRES: libomptarget
// RUN: echo 'function:skipped=skip' > %t.list
// RUN: echo 'source:*/omp.h=skip' | tee -a %t.list > %t.header.list
// DEFINE: %{compile} = clang %{hooks} %{cpu-offload} -rdynamic %s -o %t
// DEFINE: %{check} = env OMP_TARGET_OFFLOAD=mandatory %{events} %t | FileCheck %s
// RUN: %{compile} -O0 -fprofile-list=%t.list && %{check}
// RUN: %{compile} -O2 -fprofile-list=%t.list && %{check}
// RUN: %{compile} %{arg}device=off -fprofile-list=%t.header.list
// RUN: %{events} %t | FileCheck %s --check-prefix=OFF

// The device's image is a library of its own. events.py cannot name addresses
// in it, and prints `?` for the region and for the device's copy of onDevice.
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
