// Regions and launches after a hard pause are recorded as those before it.

// REQUIRES: libomptarget
// RUN: %{scratch} && cygnet cc clang %{cpu-offload} -O2 %s -o app && ./app
// RUN: %{paths} | FileCheck %s

// CHECK-DAG: {{^}}main;solve;solve [parallel{{.*}};work 6{{$}}
// CHECK-DAG: {{^}}main;solve;solve [target{{[^;]*}} 3{{$}}

#include "spin.h"
#include <omp.h>

OUT void work(void) { KEEP(); }
OUT void solve(void) {
  int Value = 0;
#pragma omp parallel num_threads(2)
  work();
#pragma omp target map(Value)
  ++Value;
}

int main(void) {
  solve();
  int Failure = omp_pause_resource_all(omp_pause_hard);
  solve();
  Failure |= omp_pause_resource(omp_pause_hard, omp_get_initial_device());
  solve();
  return Failure;
}
