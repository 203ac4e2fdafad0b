! Open MPI's module mpi_f08 has handles of derived types, and the status is optional. Debian's
! module is gfortran's, which Flang cannot read, so this declares the same procedures.
!
! REQUIRES: openmpi, flang, native
! RUN: %{scratch}
! RUN: cygnet cc %{flang} -O2 -w %s -lmpi_usempif08 %{openmpi-fortran} %{openmpi-c} -o app
! RUN: %{openmpi-run} -n 2 ./app
! RUN: %{figures} --library --rank=0 . "count('MPI_Allgather') == count('MPI_Send') == 2" \
! RUN:   "bytes('MPI_Allgather') == 2 * 3 * 4 + (1 + 2) * 4" "bytes('MPI_Send') == 3 * 4" \
! RUN:   "'mpi_bytes_unknown' not in caveats"

program calls
  implicit none
  include 'mpif-config.h'
  include 'mpif-constants.h'
  include 'mpif-handles.h'
  include 'mpif-sentinels.h'
  type, bind(c) :: handle
    integer :: mpi_val
  end type
  interface
    subroutine MPI_Init_f08(error)
      integer, optional :: error
    end subroutine
    subroutine MPI_Finalize_f08(error)
      integer, optional :: error
    end subroutine
    subroutine MPI_Send_f08(buffer, count, element, peer, tag, group, error)
      import handle
      integer :: buffer, count, peer, tag
      type(handle) :: element, group
      integer, optional :: error
    end subroutine
    subroutine MPI_Allgather_f08(given, count, element, taken, part, part_element, group, error)
      import handle
      integer :: given, count, taken, part
      type(handle) :: element, part_element, group
      integer, optional :: error
    end subroutine
  end interface
  type(handle) :: world = handle(MPI_COMM_WORLD), number = handle(MPI_INTEGER)
  integer :: outgoing(8) = 0, incoming(8) = 0, error

  call MPI_Init_f08()
  ! So small a message is sent although nobody receives it.
  call MPI_Send_f08(outgoing(1), 3, number, 0, 0, world)
  call MPI_Send_f08(outgoing(1), 5, number, MPI_PROC_NULL, 0, world, error)
  call MPI_Allgather_f08(MPI_IN_PLACE, 7, number, incoming(1), 3, number, world)
  call MPI_Allgather_f08(outgoing(1), 1, number, incoming(1), 1, number, world, error)
  call MPI_Finalize_f08()
end program
