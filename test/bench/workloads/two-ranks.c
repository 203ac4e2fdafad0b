//===- two-ranks.c - two-ranks ping|uneven COUNT --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `ping` prints the nanoseconds of a round trip of 8 bytes. `uneven` gives one
// rank more work, and prints the percentage of the time that MPI_Wtime finds in
// MPI.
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

__attribute__((noinline)) static double uneven(int Rank, long Count) {
  double InMpi = 0, Start = MPI_Wtime();
  while (Count--) {
    compute(Rank ? 400000 : 100000);
    double Value = 1, Before = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &Value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    InMpi += MPI_Wtime() - Before;
  }
  double Share = 50 * InMpi / (MPI_Wtime() - Start);
  MPI_Allreduce(MPI_IN_PLACE, &Share, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return Share;
}

int main(int Argc, char **Argv) {
  int Rank = 0;
  if (Argc != 3)
    return 2;
  MPI_Init(&Argc, &Argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Barrier(MPI_COMM_WORLD);
  long Count = atol(Argv[2]);
  double Figure =
      strcmp(Argv[1], "ping") ? uneven(Rank, Count) : pingPong(Rank, Count);
  if (Rank == 0)
    printf("%f\n", Figure);
  MPI_Finalize();
}
