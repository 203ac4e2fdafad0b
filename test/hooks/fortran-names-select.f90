! Flang gets hooks and probes through -fpass-plugin, selected by Fortran names.

! REQUIRES: flang
! RUN: %{scratch}
! RUN: printf 'function:Mesh::Refine=skip\nfunction:LEGACY=skip\n' > app.list
! RUN: clang -x c -c %{inputs}/trace.h -o trace.o
! DEFINE: %{compile} = %{flang} %{flang-plugin} -mllvm -cygnet=list=app.list %s trace.o -o app
! DEFINE: %{check} = %{events} ./app | FileCheck %s
! RUN: %{compile} -O0 && %{check}
! RUN: %{compile} -O2 && %{check}
! CHECK: events: _QQmain(_QMmeshPsolve(_QMmeshFsolvePinner)){{$}}

! RUN: %{flang} -g %{flang-plugin} -mllvm -cygnet=profile %s -L%{build}/lib -lcygnet \
! RUN:   -Wl,-rpath,%{build}/lib -o app
! RUN: ./app && %{paths} . | FileCheck %s --check-prefix=PROFILE
! RUN: %{flang} -O2 %{flang-plugin} -mllvm -cygnet=profile %s -L%{build}/lib -lcygnet \
! RUN:   -Wl,-rpath,%{build}/lib -o app
! RUN: rm *.cygprof && ./app && %{paths} . | grep -x 'main 1'
! PROFILE-DAG: ;mesh::solve;mesh::refine 2{{$}}
! PROFILE-DAG: ;mesh::solve;mesh::solve::inner 1{{$}}
! PROFILE-DAG: {{^(demo|main)}};legacy 1{{$}}

module mesh
contains
  subroutine refine(cells)
    integer :: cells
    cells = cells * 2
  end subroutine

  subroutine solve(cells)
    integer :: cells
    call refine(cells)
    call refine(cells)
    call inner()
  contains
    subroutine inner()
      cells = cells + 1
    end subroutine
  end subroutine
end module

subroutine legacy(cells)
  integer :: cells
  if (cells /= 5) stop 1
end subroutine

program demo
  use mesh
  integer :: cells = 1
  call solve(cells)
  call legacy(cells)
end program
