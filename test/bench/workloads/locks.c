//===- locks.c - locks COUNT: prints the ns per set and unset -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "stopwatch.h"
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static omp_lock_t Lock;

static void setAndUnset(long Count) {
  for (long I = 0; I < Count; ++I) {
    omp_set_lock(&Lock);
    omp_unset_lock(&Lock);
  }
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return 2;
  omp_init_lock(&Lock);
  printf("%f\n", nanosecondsPerStep(setAndUnset, atol(Argv[1])));
  omp_destroy_lock(&Lock);
}
