! Fortran's regions need one file, which any compiler builds. Two OpenMP regions of one procedure
! stay apart without -g.

! REQUIRES: flang, openmp, llvm-22
! RUN: %{scratch} && cp %s a.f90
! RUN: %{flang} -O2 %{build}/include/cygnet/cygnet.f90 a.f90 -o plain && ./plain
! RUN: cygnet cc %{flang} -O2 -fopenmp %{build}/include/cygnet/cygnet.f90 a.f90 -o app && ./app
! RUN: %{figures} . 'region("step")["entries"] == region("step")["timed"] == 3' \
! RUN:   '[code for code in caveats if code.startswith("re")] == []'
! RUN: %{paths} | grep 'parallel.*] [0-9]*$' | grep -v barrier | sort | FileCheck %s
! CHECK:      main;step;sweep [parallel #2] 6
! CHECK-NEXT: main;step;sweep [parallel] 6

subroutine sweep(values)
  real(8) :: values(100)
  integer :: i
  !$omp parallel do num_threads(2)
  do i = 1, 100
    values(i) = values(i) + 1
  end do
  !$omp parallel do num_threads(2)
  do i = 1, 100
    values(i) = sqrt(values(i))
  end do
end subroutine

program app
  use cygnet
  real(8) :: values(100) = 1
  character(20) :: name = "step"
  integer :: step
  do step = 1, 3
    call cygnet_region_begin(name)
    call sweep(values)
    call cygnet_region_end()
  end do
end program
