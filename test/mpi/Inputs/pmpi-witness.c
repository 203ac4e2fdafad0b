// A PMPI wrapper that logs each call to witness.RANK, with the bytes that it
// posts, and each message with its destination in the world. Built with
// -DFORTRAN, it wraps the Fortran binding.
#include <mpi.h>
#include <stdio.h>

static int ask(int (*Query)(MPI_Comm, int *), MPI_Comm Group) {
  int Answer = 0;
  Query(Group, &Answer);
  return Answer;
}
#define RANK ask(PMPI_Comm_rank, MPI_COMM_WORLD)

static long bytes(long Count, MPI_Datatype Type) {
  int Size = 0;
  PMPI_Type_size(Type, &Size);
  return Count * Size;
}

static void note(const char *Name, long Bytes) {
  char Path[32];
  sprintf(Path, "witness.%d", RANK);
  FILE *Log = fopen(Path, "a");
  fprintf(Log, "MPI_%s %ld\n", Name, Bytes);
  fclose(Log);
}

static long message(long Count, MPI_Datatype Type, int Peer, MPI_Comm Group) {
  MPI_Group Own, World;
  int To = 0;
  if (Peer == MPI_PROC_NULL)
    return 0;
  if (ask(PMPI_Comm_test_inter, Group))
    PMPI_Comm_remote_group(Group, &Own);
  else
    PMPI_Comm_group(Group, &Own);
  PMPI_Comm_group(MPI_COMM_WORLD, &World);
  PMPI_Group_translate_ranks(Own, 1, &Peer, World, &To);
  PMPI_Group_free(&Own);
  PMPI_Group_free(&World);
  char Name[32];
  sprintf(Name, "%d", To);
  note(Name, bytes(Count, Type));
  return bytes(Count, Type);
}

#define SUM(Counts) ((Counts)[0] + (Counts)[1] + (Counts)[2])

#ifdef FORTRAN
// Every argument is a pointer, and spare ones do no harm.
#define WRAP(Name, Symbol, Bytes)                                              \
  void pmpi_##Symbol##_(int *, ...);                                           \
  void mpi_##Symbol##_(int *A, int *B, int *C, int *D, int *E, int *F, int *G, \
                       int *H, int *I, int *J) {                               \
    note(#Name, Bytes);                                                        \
    pmpi_##Symbol##_(A, B, C, D, E, F, G, H, I, J);                            \
  }
#define OF(Count, Type) bytes(Count, PMPI_Type_f2c(*(Type)))
WRAP(Send, send, message(*B, PMPI_Type_f2c(*C), *D, PMPI_Comm_f2c(*F)))
WRAP(Irecv, irecv, OF(*B, C))
WRAP(Wait, wait, 0)
WRAP(Bcast, bcast, OF(*B, C))
WRAP(Allreduce, allreduce, OF(*C, D))
WRAP(Allgather, allgather, OF(3 * *E, F))
WRAP(Scatterv, scatterv, OF(*F, G) + (RANK == *H ? OF(SUM(B), D) : 0))
#else
#define WRAP(Name, Parameters, Arguments, Bytes)                               \
  int MPI_##Name Parameters {                                                  \
    int Status = PMPI_##Name Arguments;                                        \
    note(#Name, Status == MPI_SUCCESS ? Bytes : 0);                            \
    return Status;                                                             \
  }
#define GIVEN const void *A, int N, MPI_Datatype T
#define TAKEN void *B, int M, MPI_Datatype U
#define REDUCED const void *A, void *B, int N, MPI_Datatype T, MPI_Op O
// clang-format off
WRAP(Send, (GIVEN, int P, int G, MPI_Comm C), (A, N, T, P, G, C), message(N, T, P, C))
WRAP(Ssend, (GIVEN, int P, int G, MPI_Comm C), (A, N, T, P, G, C), message(N, T, P, C))
WRAP(Isend, (GIVEN, int P, int G, MPI_Comm C, MPI_Request *R), (A, N, T, P, G, C, R), message(N, T, P, C))
WRAP(Recv, (TAKEN, int P, int G, MPI_Comm C, MPI_Status *S), (B, M, U, P, G, C, S), bytes(M, U))
WRAP(Irecv, (TAKEN, int P, int G, MPI_Comm C, MPI_Request *R), (B, M, U, P, G, C, R), bytes(M, U))
WRAP(Sendrecv, (GIVEN, int P, int G, TAKEN, int Q, int H, MPI_Comm C, MPI_Status *S),
     (A, N, T, P, G, B, M, U, Q, H, C, S), message(N, T, P, C) + bytes(M, U))
WRAP(Waitall, (int N, MPI_Request *R, MPI_Status *S), (N, R, S), 0)
WRAP(Wait, (MPI_Request *R, MPI_Status *S), (R, S), 0)
WRAP(Comm_free, (MPI_Comm *C), (C), 0)
WRAP(Barrier, (MPI_Comm C), (C), 0)
WRAP(Bcast, (TAKEN, int P, MPI_Comm C), (B, M, U, P, C), bytes(M, U))
WRAP(Allreduce, (REDUCED, MPI_Comm C), (A, B, N, T, O, C), bytes(N, T))
WRAP(Iallreduce, (REDUCED, MPI_Comm C, MPI_Request *R), (A, B, N, T, O, C, R), bytes(N, T))
WRAP(Reduce, (REDUCED, int P, MPI_Comm C), (A, B, N, T, O, P, C), bytes(N, T))
WRAP(Reduce_scatter, (const void *A, void *B, const int *N, MPI_Datatype T, MPI_Op O, MPI_Comm C),
     (A, B, N, T, O, C), bytes(SUM(N), T))
WRAP(Gather, (GIVEN, TAKEN, int P, MPI_Comm C), (A, N, T, B, M, U, P, C),
     (A == MPI_IN_PLACE ? 0 : bytes(N, T)) + (RANK == P ? bytes(3 * M, U) : 0))
WRAP(Scatter, (GIVEN, TAKEN, int P, MPI_Comm C), (A, N, T, B, M, U, P, C),
     P == MPI_ROOT ? bytes(N * ask(PMPI_Comm_remote_size, C), T) : P >= 0 ? bytes(M, U) : 0)
WRAP(Scatterv, (const void *A, const int *N, const int *D, MPI_Datatype T, TAKEN, int P, MPI_Comm C),
     (A, N, D, T, B, M, U, P, C), bytes(M, U) + (RANK == P ? bytes(SUM(N), T) : 0))
WRAP(Allgather, (GIVEN, TAKEN, MPI_Comm C), (A, N, T, B, M, U, C),
     (A == MPI_IN_PLACE ? 0 : bytes(N, T)) + bytes(3 * M, U))
WRAP(Alltoall, (GIVEN, TAKEN, MPI_Comm C), (A, N, T, B, M, U, C), bytes(3 * N, T) + bytes(3 * M, U))
WRAP(Neighbor_alltoall, (GIVEN, TAKEN, MPI_Comm C), (A, N, T, B, M, U, C),
     bytes(2 * N, T) + bytes(2 * M, U))
WRAP(Alltoallw, (const void *A, const int *N, const int *D, const MPI_Datatype *T, void *B,
                 const int *M, const int *E, const MPI_Datatype *U, MPI_Comm C),
     (A, N, D, T, B, M, E, U, C), bytes(N[0], T[0]) + bytes(N[1], T[1]) + bytes(N[2], T[2]) +
                                  bytes(M[0], U[0]) + bytes(M[1], U[1]) + bytes(M[2], U[2]))
// clang-format on
#endif
