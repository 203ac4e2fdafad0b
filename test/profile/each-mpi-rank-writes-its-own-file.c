// Under mpirun each rank has a file of its own, also under one fixed name, and
// the report merges them with the least, mean and most.

// REQUIRES: mpich, native
// RUN: %{scratch}
// RUN: cygnet cc clang -O2 %s %{mpich-c} -o app
// RUN: %{mpich-run} -n 3 ./app && ls cygnet-*-rank*.cygprof | count 3
// RUN: cygnet report --columns=all --flat | FileCheck %s
// RUN: mkdir fixed && env CYGNET_PROFILE_FILE=fixed/run.cygprof %{mpich-run} -n 3 ./app
// RUN: cygnet report --columns=all --flat fixed | FileCheck %s

// CHECK: 3 ranks
// CHECK: {{^ *}}600 {{.*}} step
// CHECK: {{^ *}}100 200 300 {{.*}} step

#include "spin.h"
#include <mpi.h>

OUT void step(void) { KEEP(); }

int main(int Count, char **Arguments) {
  int Rank = 0;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  for (int I = 0; I < 100 * (Rank + 1); ++I)
    step();
  MPI_Finalize();
}
