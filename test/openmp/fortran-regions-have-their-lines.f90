! A Fortran region is named for the line of its directive.

! REQUIRES: flang, openmp, llvm-22
! RUN: %{scratch} && cp %s a.f90
! RUN: cygnet cc %{flang} -O2 -g -fopenmp a.f90 -o app && ./app && %{paths} | FileCheck %s

subroutine sweep(values)
  real(8) :: values(100)
  integer :: i

  values(1) = 0
  ! CHECK-DAG: sweep [parallel at a.f90:[[@LINE+1]]] 2
  !$omp parallel do num_threads(2)
  do i = 1, 100
    values(i) = values(i) + 1
  end do
  ! CHECK-DAG: sweep [parallel at a.f90:[[@LINE+1]]] 2
  !$omp parallel do num_threads(2)
  do i = 1, 100
    values(i) = values(i) * 2
  end do
end subroutine

program app
  real(8) :: values(100) = 1
  call sweep(values)
  print *, sum(values)
end program
