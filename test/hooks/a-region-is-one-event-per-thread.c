// An OpenMP region or task is one event on each thread, with or without -g, and
// follows the function that it is written in.

// REQUIRES: openmp
// DEFINE: %{compile} = clang %{hooks} %{openmp} %s -o %t
// DEFINE: %{check} = %{events} %t | FileCheck %s
// RUN: %{compile} -O0 && %{check}
// RUN: %{compile} -O0 -g && %{check}
// RUN: %{compile} -O2 && %{check}
// RUN: %{compile} -O2 -g && %{check}

// CHECK: events: main(work sweep([[REGION:sweep.omp_outlined[_a-z]*]](work)) spawn({{[^ ]*omp_outlined[^ (]*}}(work))){{$}}
// CHECK: events: [[REGION]](work){{$}}

#include "trace.h"

int work(void) { return 1; }

QUIET void quiet(void) {
#pragma omp parallel num_threads(1)
  work();
}

int sweep(void) {
  int Sum = 0;
#pragma omp parallel for reduction(+ : Sum) num_threads(2)
  for (int I = 0; I < 2; ++I)
    Sum += work();
  return Sum;
}

void spawn(int Value) {
#pragma omp task firstprivate(Value)
  Value += work();
#pragma omp taskwait
}

int main(void) {
  quiet();
  sweep();
  spawn(1);
}
