! A Fortran procedure is found in any case, and its listing ends where it does.

! REQUIRES: flang, native
! RUN: %{scratch} && cygnet cc %{flang} -O2 -g %s -o app && ./app
! RUN: cygnet report --source=Physics::Step_All | FileCheck %s
! CHECK:      physics::step_all, in
! CHECK:      {{[0-9]}}% {{ *[0-9]+ +}}total =
! CHECK:      {{[e]}}ndsubroutine
! CHECK-NOT:  {{.}}

module Physics
  real(8), volatile :: total = 1
contains
  subroutine Step_All(count)
    integer :: count, i
    do i = 1, count
      total = sqrt(total + i)
    end do
  endsubroutine
end module

program simulation
  use Physics
  call Step_All(30000000)
  print *, total
end program
