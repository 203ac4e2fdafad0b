// The report opens with the share of time in MPI, the rank that the others wait
// for, and the function in which that rank is slow. The witness of the time is
// MPI_Wtime. A user's reduction hangs beneath its MPI call.

// REQUIRES: mpich, native
// RUN: %{scratch} && cygnet cc clang -O2 %s %{mpich-c} -o app
// RUN: %{mpich-run} -n 2 ./app > waited.txt
// RUN: cygnet report | FileCheck %s
// CHECK:      2 ranks
// CHECK-NEXT: From
// CHECK-NEXT: {{[0-9.]+}}% of the time is in MPI
// CHECK-NEXT: The others wait for rank 1, which is slow in solve:
// CHECK:      MPI calls:
// CHECK-NEXT: bytes function
// CHECK-NEXT: {{^ *}}20 {{.*}} 160 MPI_Allreduce

// RUN: %{figures} --library --rank=0 . "near(wall('MPI_Allreduce'), $(cat waited.txt), 0.4)" \
// RUN:   'function("MPI_Allreduce")["wait"]' 'mpi["awaited_process"] is None'
// RUN: %{figures} --library . 'processes[mpi["awaited_process"]]["rank"] == 1' \
// RUN:   'functions[mpi["slow_function"]]["name"] == "solve"' \
// RUN:   'path("main;MPI_Allreduce;add")["calls"] >= 10'
// RUN: cygnet report --columns=all --ranks | FileCheck %s --check-prefix=RANKS
// RANKS:      mpi mpi% mpi_bytes slowest function
// RANKS-NEXT: {{^ *}}0 {{.*}} 80 common
// RANKS-NEXT: {{^ *}}1 {{.*}} 80 solve

#include "spin.h"
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

OUT void common(void) { SPIN_MS(30); }
OUT void solve(int Rank) { usleep(Rank ? 70000 : 1000); }

void add(void *In, void *Sum, int *Count, MPI_Datatype *Type) {
  *(double *)Sum += *(double *)In;
}

int main(int Count, char **Arguments) {
  int Rank = 0;
  double Value = 1, Waited = 0;
  MPI_Op Add;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Op_create(add, 1, &Add);
  for (int I = 0; I < 10; ++I) {
    common();
    solve(Rank);
    Waited -= MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &Value, 1, MPI_DOUBLE, Add, MPI_COMM_WORLD);
    Waited += MPI_Wtime();
  }
  if (Rank == 0)
    printf("%f\n", 1000 * Waited);
  MPI_Finalize();
}
