//===- two-ranks.c - two-ranks ping|uneven COUNT --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `ping` prints the nanoseconds of a round trip of 8 bytes. `uneven` gives one
// rank more work, and the other some in every eighth step. It prints the
// seconds of the run by MPI_Wtime, and those that each rank spent outside MPI.
//===----------------------------------------------------------------------===//

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double pingPong(int Rank, long Count) {
  double Message = 0, Start = MPI_Wtime();
  for (long Step = 0; Step < 2 * Count; ++Step)
    if (Step % 2 == Rank)
      MPI_Send(&Message, 1, MPI_DOUBLE, !Rank, 0, MPI_COMM_WORLD);
    else
      MPI_Recv(&Message, 1, MPI_DOUBLE, !Rank, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  return (MPI_Wtime() - Start) * 1e9 / (double)Count;
}

__attribute__((noinline)) static void compute(long Steps) {
  for (unsigned long Value = 1; Steps--;) {
    Value *= Value;
    __asm__ volatile("" : "+r"(Value));
  }
}

__attribute__((noinline)) static void uneven(int Rank, long Count) {
  double InMpi = 0, Start = MPI_Wtime();
  while (Count--) {
    compute(Rank ? 400000 : Count % 8 ? 100000 : 1000000);
    double Value = 1, Before = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &Value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    InMpi += MPI_Wtime() - Before;
  }
  double Length = MPI_Wtime() - Start, Own = Length - InMpi, Useful[2];
  MPI_Gather(&Own, 1, MPI_DOUBLE, Useful, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  if (Rank == 0)
    printf("%f %f %f\n", Length, Useful[0], Useful[1]);
}

int main(int Argc, char **Argv) {
  int Rank = 0;
  if (Argc != 3)
    return 2;
  MPI_Init(&Argc, &Argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Barrier(MPI_COMM_WORLD);
  long Count = atol(Argv[2]);
  if (strcmp(Argv[1], "ping") != 0) {
    uneven(Rank, Count);
  } else {
    double Ns = pingPong(Rank, Count);
    if (Rank == 0)
      printf("%f\n", Ns);
  }
  MPI_Finalize();
}
