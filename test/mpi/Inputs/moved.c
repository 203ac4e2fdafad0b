// Rank 0 sends less than rank 1 has room for, and rank 1 completes its receives
// in every way. check_moved.py has the figures.
#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { Room = 100, Many = 300 };
static char Out[Room], In[Many][Room];
static MPI_Request Requests[Many];
static MPI_Status Statuses[Many];
#define WORLD MPI_COMM_WORLD

static void post(int Count) {
  for (int I = 0; I < Count; ++I)
    MPI_Irecv(In[I], Room, MPI_BYTE, MPI_ANY_SOURCE, 0, WORLD, Requests + I);
}

static void *waitInThread(void *Unused) {
  MPI_Wait(Requests, MPI_STATUS_IGNORE);
  return Unused;
}

static void receiveInEveryWay(void) {
  int Flag = 0, Index = 0, Done = 0, Indices[Many];
  post(1), MPI_Wait(Requests, MPI_STATUS_IGNORE);
  for (post(1), Flag = 0; !Flag;)
    MPI_Test(Requests, &Flag, MPI_STATUS_IGNORE);
  post(Many), MPI_Waitall(Many, Requests, MPI_STATUSES_IGNORE);
  post(3), MPI_Waitall(3, Requests, Statuses);
  MPI_Get_count(Statuses + 2, MPI_BYTE, &Index);
  if (Index != 1 + (Many + 4) % 7)
    abort();
  for (post(3), Flag = 0; !Flag;)
    MPI_Testall(3, Requests, &Flag, MPI_STATUSES_IGNORE);
  for (post(3), Index = 0; Index != MPI_UNDEFINED;)
    MPI_Waitany(3, Requests, &Index, MPI_STATUS_IGNORE);
  for (post(3), Flag = 0; !Flag || Index != MPI_UNDEFINED;)
    MPI_Testany(3, Requests, &Index, &Flag, MPI_STATUS_IGNORE);
  for (post(40), Done = 0; Done != MPI_UNDEFINED;)
    MPI_Waitsome(40, Requests, &Done, Indices, MPI_STATUSES_IGNORE);
  for (post(3), Done = 0; Done != MPI_UNDEFINED;)
    MPI_Testsome(3, Requests, &Done, Indices, Statuses);

  pthread_t Other;
  MPI_Irecv(In, Room, MPI_BYTE, 0, 1, WORLD, Requests);
  pthread_create(&Other, NULL, waitInThread, NULL);
  pthread_join(Other, NULL);
  MPI_Irecv(In, Room, MPI_BYTE, 0, 9, WORLD, Requests);
  MPI_Cancel(Requests);
  MPI_Wait(Requests, MPI_STATUS_IGNORE);
  MPI_Message Found;
  MPI_Mprobe(0, 2, WORLD, &Found, MPI_STATUS_IGNORE);
  MPI_Mrecv(In, Room, MPI_BYTE, &Found, MPI_STATUS_IGNORE);
  MPI_Recv(In, Room, MPI_BYTE, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
}

static void persist(int Rank) {
  if (Rank)
    MPI_Recv_init(In, Room, MPI_BYTE, 0, 3, WORLD, Requests);
  else
    MPI_Send_init(Out, 13, MPI_BYTE, 1, 3, WORLD, Requests);
  MPI_Send_init(Out, 50, MPI_BYTE, MPI_PROC_NULL, 3, WORLD, Requests + 1);
  for (int I = 0; I < 5; ++I) {
    MPI_Startall(2, Requests);
    MPI_Waitall(2, Requests, MPI_STATUSES_IGNORE);
    // A request that is not active completes at once.
    MPI_Waitall(2, Requests, MPI_STATUSES_IGNORE);
  }
  MPI_Request_free(Requests);
  MPI_Request_free(Requests + 1);
}

static void collect(void) {
  MPI_Comm Line;
  MPI_Bcast(Out, 20, MPI_BYTE, 0, WORLD);
  MPI_Reduce(Out, In, 6, MPI_BYTE, MPI_BOR, 1, WORLD);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, In, 7, MPI_BYTE, WORLD);
  MPI_Cart_create(WORLD, 1, (int[]){2}, (int[]){0}, 0, &Line);
  MPI_Neighbor_alltoall(Out, 9, MPI_BYTE, In, 9, MPI_BYTE, Line);
}

// A read leaves much of its status as it was.
static void readFile(int Rank) {
  MPI_File File;
  MPI_Status Status;
  MPI_Request Request;
  MPI_File_open(MPI_COMM_SELF, Rank ? "one" : "zero",
                MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &File);
  MPI_File_write_at(File, 0, Out, 30, MPI_BYTE, MPI_STATUS_IGNORE);
  memset(&Status, 0xff, sizeof Status);
  MPI_File_read_at(File, 0, In, 30, MPI_BYTE, &Status);
  MPI_File_iread_at(File, 0, In, 17, MPI_BYTE, &Request);
  MPI_Wait(&Request, &Status);
  MPI_File_close(&File);
}

void run(void) {
  int Rank = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &Rank);
  MPI_Comm_rank(WORLD, &Rank);
  if (Rank) {
    receiveInEveryWay();
  } else {
    for (int I = 0; I < Many + 57; ++I)
      MPI_Send(Out, 1 + I % 7, MPI_BYTE, 1, 0, WORLD);
    MPI_Send(Out, 11, MPI_BYTE, 1, 1, WORLD);
    MPI_Send(Out, 12, MPI_BYTE, 1, 2, WORLD);
  }
  persist(Rank);
  collect();
  readFile(Rank);
  MPI_Finalize();
}
