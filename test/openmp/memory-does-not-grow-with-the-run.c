// A hundred times the regions, tasks and locks take no more of the runtime's
// memory than a few handoffs in flight do: the run stays whole under a small
// limit.

// REQUIRES: openmp
// RUN: %{scratch}
// RUN: cygnet cc clang %{openmp} -O2 %s -o app && env CYGNET_MAX_MEMORY=64K ./app
// RUN: %{paths} . | FileCheck %s --implicit-check-not=fold --implicit-check-not='{{^[^m]}}'

// CHECK-DAG: main;main [parallel at {{.*}}];main [task at {{.*}}];[lock at {{.*}}] 20000{{$}}

#include <omp.h>

int main(void) {
  static omp_lock_t Locks[20000];
  for (int I = 0; I < 10000; ++I) {
#pragma omp parallel num_threads(2)
#pragma omp task
    {
      omp_lock_t *Lock = &Locks[2 * I + omp_get_thread_num()];
      omp_init_lock(Lock);
      omp_set_lock(Lock);
      omp_unset_lock(Lock);
      omp_destroy_lock(Lock);
    }
  }
}
