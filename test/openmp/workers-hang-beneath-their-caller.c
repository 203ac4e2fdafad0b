// Work of other threads and of tasks is beneath the path that started it, named
// for its directive. Waiting and idling are not the user's time.

// REQUIRES: openmp
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof && cp %s app.c
// DEFINE: %{flags} =
// DEFINE: %{check} = cygnet cc clang %{openmp} %{flags} app.c -o app && ./app && \
// DEFINE:   %{paths} run.cygprof | FileCheck %s --implicit-check-not='{{^[^m]}}' && \
// DEFINE:   cygnet export --format=folded run.cygprof | FileCheck %s --check-prefix=TIME
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O2 -g
// RUN: %{check}

// RUN: env OMP_TOOL=disabled ./app && cygnet report run.cygprof | grep 'OMPT'
// RUN: %{paths} run.cygprof | grep 'main;solve;solve \[parallel.*;work 1$'

// TIME-DAG: main;solve;solve [parallel at app.c:{{[0-9]+}}];[barrier wait] {{[0-9]{8,}$}}
// TIME-DAG: {{^}}[idle] {{[0-9]{8,}$}}

#include "spin.h"
#include <omp.h>

OUT void work(void) { KEEP(); }

OUT void solve(void) {
// CHECK-DAG: main;solve;solve [parallel at app.c:[[@LINE+2]]] 3{{$}}
// CHECK-DAG: main;solve;solve [parallel at app.c:[[@LINE+1]]];work 3{{$}}
#pragma omp parallel num_threads(3)
  {
    work();
    if (omp_get_thread_num() == 0)
      SPIN_MS(100);
  }
}

OUT void spawn(int Depth) {
  if (!Depth)
    return work();
  for (int I = 0; I < 2; ++I) {
// CHECK-DAG: ];spawn;spawn [task at app.c:[[@LINE+2]]] 2046{{$}}
// CHECK-DAG: main;main [parallel at app.c:{{[0-9]+}}];spawn;spawn [task at app.c:[[@LINE+1]]];spawn;work 1024{{$}}
#pragma omp task
    spawn(Depth - 1);
  }
#pragma omp taskwait
}

OUT void nested(void) {
// CHECK-DAG: main;nested;nested [parallel at app.c:[[@LINE+1]]];nested [parallel at app.c:[[@LINE+2]]];work 4{{$}}
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(2)
  work();
}

int main(void) {
  omp_set_max_active_levels(2);
  solve();
  SPIN_MS(100);
#pragma omp parallel num_threads(2)
#pragma omp single
  spawn(10);
  nested();
// CHECK-DAG: main;main [teams at app.c:[[@LINE+1]]];work 2{{$}}
#pragma omp teams num_teams(2)
  work();
  // CHECK-DAG: main;work 1{{$}}
  work();
}
