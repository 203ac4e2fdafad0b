// The table of locks leaves the memory to paths, and the report says when it is
// full. All sets still count.

// REQUIRES: openmp
// RUN: %{scratch} && cygnet cc clang %{openmp} -O2 %s -o app
// RUN: env CYGNET_MAX_MEMORY=1M ./app
// RUN: %{figures} . 'sum(lock["set"] for lock in locks) == 100000' \
// RUN:   '"lock_names_lost" in caveats' '"folded" not in caveats'

#include <omp.h>

int main(void) {
  static omp_lock_t Locks[100000];
  for (int I = 0; I < 100000; ++I)
    omp_init_lock(&Locks[I]);
  for (int I = 0; I < 100000; ++I) {
    omp_set_lock(&Locks[I]);
    omp_unset_lock(&Locks[I]);
  }
}
