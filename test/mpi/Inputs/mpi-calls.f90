! Makes calls of several shapes on three ranks, through the Fortran binding.
program calls
  implicit none
  include 'mpif.h'
  double precision :: outgoing(64) = 1, incoming(64) = 0
  integer :: rank, status, i, request, counts(3) = [1, 2, 3], offsets(3) = [0, 8, 16]
  ! A string's length is passed after the status.
  character(len=4) :: word = 'swan'
  call MPI_Init(status)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, status)
  do i = 1, 400
    call MPI_Irecv(incoming, 9, MPI_REAL, mod(rank + 2, 3), 0, MPI_COMM_WORLD, request, status)
    call MPI_Send(outgoing, mod(i, 9), MPI_REAL, mod(rank + 1, 3), 0, MPI_COMM_WORLD, status)
    call MPI_Wait(request, MPI_STATUS_IGNORE, status)
  end do
  call MPI_Bcast(outgoing, 5, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, status)
  call MPI_Allreduce(outgoing, incoming, 3, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, status)
  call MPI_Allgather(MPI_IN_PLACE, 7, MPI_INTEGER, incoming, 2, MPI_INTEGER, MPI_COMM_WORLD, status)
  call MPI_Scatterv(outgoing, counts, offsets, MPI_INTEGER, incoming, counts(rank + 1), &
                    MPI_INTEGER, 1, MPI_COMM_WORLD, status)
  call MPI_Bcast(word, 4, MPI_CHARACTER, 0, MPI_COMM_WORLD, status)
  if (rank == 0) call MPI_Send(word, 3, MPI_CHARACTER, 1, 0, MPI_COMM_WORLD, status)
  if (rank == 1) call MPI_Irecv(word, 3, MPI_CHARACTER, 0, 0, MPI_COMM_WORLD, request, status)
  if (rank == 1) call MPI_Wait(request, MPI_STATUS_IGNORE, status)
  call MPI_Finalize(status)
end program
