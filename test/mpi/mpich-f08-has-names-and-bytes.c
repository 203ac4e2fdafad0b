// MPICH's module mpi_f08 passes buffers in descriptors, has an MPI_IN_PLACE of
// its own, and has counts of 64 bits in its large forms. Debian's module is
// gfortran's, which Flang cannot read, so this calls the library as gfortran
// does.
//
// REQUIRES: mpich-large-f08, native
// RUN: %{scratch}
// RUN: cygnet cc clang -O2 %s %{mpich-fortran} %{mpich-c} -o app
// RUN: %{mpich-run} -n 2 ./app
// RUN: %{figures} --library --rank=0 . "count('MPI_Allgather') == 2" \
// RUN:   "bytes('MPI_Allgather') == 2 * 3 * 4 + (1 + 2) * 4" \
// RUN:   "bytes('MPI_Allgatherv_c') == (1 + 2) * 4" \
// RUN:   "count('MPI_Send_c') == count('PMPI_Send') == 1" \
// RUN:   "bytes('MPI_Sendrecv_c') == (2 + 6e9) * 4" \
// RUN:   "received('MPI_Sendrecv_c') == 2 * 4" \
// RUN:   "'mpi_bytes_unknown' not in caveats"

#include <mpi.h>
#include <stddef.h>

// This is gfortran's descriptor of an integer.
typedef struct {
  void *Address;
  size_t Offset, Bytes;
  int Version;
  char Rank, Type;
  short Attribute;
  size_t Span;
} Descriptor;
#define BUFFER(Address) &(Descriptor){Address, 0, 4, 0, 0, 1, 0, 4}
#define INT(Number)                                                            \
  &(int) { Number }
#define LARGE(...)                                                             \
  (MPI_Count[]) { __VA_ARGS__ }

typedef void *Any;
extern int MPIR_F08_MPI_IN_PLACE;
void mpi_init_f08_(Any), mpi_finalize_f08_(Any);
void mpi_send_f08ts_large_(Any, Any, Any, Any, Any, Any, Any);
void pmpir_send_f08ts_(Any, Any, Any, Any, Any, Any, Any);
void mpi_allgather_f08ts_(Any, Any, Any, Any, Any, Any, Any, Any);
void mpi_allgatherv_f08ts_large_(Any, Any, Any, Any, Any, Any, Any, Any, Any);
void mpi_sendrecv_f08ts_large_(Any, Any, Any, Any, Any, Any, Any, Any, Any, Any,
                               Any, Any, Any);

int main(void) {
  int Outgoing[8] = {0}, Incoming[8] = {0}, Error = 0;
  MPI_F08_status Status;
  Any InPlace = BUFFER(&MPIR_F08_MPI_IN_PLACE), Out = BUFFER(Outgoing),
      In = BUFFER(Incoming), Type = INT(MPI_INTEGER),
      World = INT(MPI_COMM_WORLD), Nobody = INT(MPI_PROC_NULL);
  mpi_init_f08_(NULL);
  mpi_allgather_f08ts_(InPlace, INT(7), Type, In, INT(3), Type, World, NULL);
  mpi_allgather_f08ts_(Out, INT(1), Type, In, INT(1), Type, World, &Error);
  mpi_allgatherv_f08ts_large_(InPlace, LARGE(7), Type, In, LARGE(1, 2),
                              LARGE(0, 4), Type, World, NULL);
  pmpir_send_f08ts_(Out, INT(3), Type, Nobody, INT(0), World, NULL);
  mpi_send_f08ts_large_(Out, LARGE(5000000000), Type, Nobody, INT(0), World,
                        NULL);
  mpi_sendrecv_f08ts_large_(Out, LARGE(2), Type, INT(0), INT(0), In,
                            LARGE(6000000000), Type, INT(0), INT(0),
                            INT(MPI_COMM_SELF), &Status, NULL);
  mpi_finalize_f08_(NULL);
  return Error;
}
