//===- churn.c - churn regions|tasks|locks COUNT: makes and ends them -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Atomic long Done;

__attribute__((noinline)) static void work(void) { ++Done; }

static void regions(long Count) {
  for (long I = 0; I < Count; ++I) {
#pragma omp parallel
    work();
  }
}

static void tasks(long Count) {
#pragma omp parallel
#pragma omp single
  for (long I = 0; I < Count; ++I) {
#pragma omp task
    work();
  }
}

static void locks(long Count) {
  // Each has its own address, so a table that never forgets one would grow.
  omp_lock_t *Locks = calloc(Count, sizeof *Locks);
  for (long I = 0; I < Count; ++I) {
    omp_init_lock(&Locks[I]);
    omp_set_lock(&Locks[I]);
    work();
    omp_unset_lock(&Locks[I]);
    omp_destroy_lock(&Locks[I]);
  }
  free(Locks);
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  long Count = atol(Argv[2]);
  if (strcmp(Argv[1], "regions") == 0)
    regions(Count);
  else if (strcmp(Argv[1], "tasks") == 0)
    tasks(Count);
  else
    locks(Count);
  printf("%ld\n", Done);
}
