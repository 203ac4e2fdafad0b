// Makes calls of each shape on three ranks. An argument that the standard calls
// insignificant is an invalid handle, which would end the program if it were
// used.
#include <mpi.h>
#include <stdlib.h>

static double Out[4096], In[4096];
static const int Counts[] = {1, 2, 3}, Offsets[] = {0, 64, 128};
static const MPI_Datatype Bad = (MPI_Datatype)0x58;

static void pointToPoint(int Rank, MPI_Comm All) {
  MPI_Datatype Triple;
  MPI_Request Requests[2];
  int Next = (Rank + 1) % 3, Previous = (Rank + 2) % 3;
  MPI_Type_vector(3, 1, 2, MPI_DOUBLE, &Triple);
  MPI_Type_commit(&Triple);
  for (int I = 0; I < 500; ++I) {
    MPI_Irecv(In, 9, Triple, Previous, 0, All, &Requests[0]);
    MPI_Isend(Out, I % 9, Triple, Next, 0, All, &Requests[1]);
    MPI_Waitall(2, Requests, MPI_STATUSES_IGNORE);
  }
  MPI_Type_free(&Triple);
  // The next type may get the handle of the last.
  MPI_Type_contiguous(5, MPI_INT, &Triple);
  MPI_Type_commit(&Triple);
  MPI_Isend(Out, 1, Triple, MPI_PROC_NULL, 0, All, &Requests[0]);
  MPI_Waitall(1, Requests, MPI_STATUSES_IGNORE);
  MPI_Sendrecv(Out, 3, MPI_INT, Next, 0, In, 5, MPI_INT, Previous, 0, All,
               MPI_STATUS_IGNORE);
  if (Rank == 0)
    MPI_Send(Out, 7, MPI_SHORT, 1, 0, All);
  if (Rank == 1)
    MPI_Recv(In, 10, MPI_SHORT, 0, 0, All, MPI_STATUS_IGNORE);
}

static void collectives(int Rank, MPI_Comm All) {
  int IsRoot = Rank == 1, Own[] = {Counts[Rank], Counts[Rank], Counts[Rank]};
  MPI_Datatype Types[] = {MPI_CHAR, MPI_INT, MPI_DOUBLE};
  MPI_Datatype OwnTypes[] = {Types[Rank], Types[Rank], Types[Rank]};
  MPI_Request Request;
  MPI_Bcast(Out, 11, MPI_INT, 1, All);
  MPI_Allreduce(MPI_IN_PLACE, In, 4, MPI_DOUBLE, MPI_SUM, All);
  MPI_Iallreduce(Out, In, 2, MPI_INT, MPI_SUM, All, &Request);
  MPI_Wait(&Request, MPI_STATUS_IGNORE);
  MPI_Reduce(Out, In, 6, MPI_FLOAT, MPI_MAX, 1, All);
  MPI_Reduce_scatter(Out, In, Counts, MPI_INT, MPI_SUM, All);
  MPI_Gather(IsRoot ? MPI_IN_PLACE : Out, 2, IsRoot ? Bad : MPI_INT, In, 2,
             IsRoot ? MPI_INT : Bad, 1, All);
  MPI_Scatterv(Out, IsRoot ? Counts : NULL, Offsets, IsRoot ? MPI_INT : Bad, In,
               Counts[Rank], MPI_INT, 1, All);
  MPI_Allgather(MPI_IN_PLACE, 1, MPI_DATATYPE_NULL, In, 5, MPI_INT, All);
  MPI_Alltoall(Out, 2, MPI_DOUBLE, In, 2, MPI_DOUBLE, All);
  MPI_Alltoallw(Out, Counts, Offsets, Types, In, Own, Offsets, OwnTypes, All);
  MPI_Barrier(All);
}

static void otherCommunicators(int Rank, MPI_Comm All) {
  MPI_Comm Ring, Group, Between;
  MPI_Cart_create(All, 1, (int[]){3}, (int[]){1}, 0, &Ring);
  MPI_Neighbor_alltoall(Out, 3, MPI_INT, In, 3, MPI_INT, Ring);
  MPI_Comm_split(All, Rank == 2, Rank, &Group);
  MPI_Intercomm_create(Group, 0, All, Rank == 2 ? 0 : 2, 0, &Between);
  int Roots[] = {MPI_ROOT, MPI_PROC_NULL, 0};
  MPI_Scatter(Out, 4, Rank == 0 ? MPI_INT : Bad, In, 4,
              Rank == 2 ? MPI_INT : Bad, Roots[Rank], Between);
  if (Rank == 1)
    MPI_Send(Out, 5, MPI_INT, 0, 0, Between);
  if (Rank == 2)
    MPI_Recv(In, 99, MPI_INT, MPI_ANY_SOURCE, 0, Between, MPI_STATUS_IGNORE);
  // The second of these communicators may get the handle of the first.
  for (int Order = -1; Order <= 1; Order += 2) {
    MPI_Comm Sorted;
    int Own = 0;
    MPI_Comm_split(All, 0, Order * Rank, &Sorted);
    MPI_Comm_rank(Sorted, &Own);
    if (Own == 1)
      MPI_Send(Out, 2 + Order, MPI_INT, 0, 0, Sorted);
    if (Own == 0)
      MPI_Recv(In, 9, MPI_INT, 1, 0, Sorted, MPI_STATUS_IGNORE);
    MPI_Comm_free(&Sorted);
  }
  // A call that fails has no bytes, and its arguments are not looked at.
  MPI_Comm_set_errhandler(Group, MPI_ERRORS_RETURN);
  if (MPI_Ssend(Out, 1, MPI_DATATYPE_NULL, 0, 0, Group) == MPI_SUCCESS)
    abort();
}

int main(int Count, char **Arguments) {
  int Rank = 0;
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  pointToPoint(Rank, MPI_COMM_WORLD);
  collectives(Rank, MPI_COMM_WORLD);
  otherCommunicators(Rank, MPI_COMM_WORLD);
  MPI_Finalize();
}
