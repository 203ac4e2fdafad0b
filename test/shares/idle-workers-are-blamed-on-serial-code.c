// While serial code runs between two regions, each idle worker counts against
// it. Code before the first region kept no worker idle. Waiting for an OpenMP
// lock is blamed on its holder.

// REQUIRES: openmp
// RUN: %{scratch} && cygnet cc clang %{openmp} -O2 %s -o app
// RUN: env OMP_WAIT_POLICY=passive ./app
// RUN: %{figures} . 'near(blame("between"), 2 * wall("between"), 0.05)' \
// RUN:   'near(blame("between") + blame("sleepy"), wall("[idle]"), 0.3)' \
// RUN:   'near(blame("sleepy"), 2 * wall("sleepy"), 0.05)' \
// RUN:   'blame("before") == blame("hold") == 0' \
// RUN:   'near(locks[0]["blamed_ns"], locks[0]["waited_ns"], 0.2)'
// RUN: cygnet report | FileCheck %s
// CHECK:      Serial code that left OpenMP's workers idle:
// CHECK-NEXT: idle_blame self function
// CHECK-NEXT: between
// CHECK-NEXT: sleepy

#include "spin.h"
#include <unistd.h>

OUT void before(void) { SPIN_MS(200); }
OUT void between(void) { SPIN_MS(500); }
OUT void sleepy(void) { usleep(200000); }
OUT void hold(void) { SPIN_MS(100); }

OUT void team(void) {
#pragma omp parallel num_threads(3)
#pragma omp critical
  hold();
}

int main(void) {
  before();
  team();
  between();
  sleepy();
  team();
}
