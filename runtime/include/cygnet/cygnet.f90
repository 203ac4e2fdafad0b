! Regions for Fortran. Compile this file with the program, by any compiler. Its subroutines are
! empty, and Cygnet's plugin replaces them by the runtime's.
! SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

module cygnet
  implicit none
  interface
    ! Begins a region beneath the current path. Trailing blanks are no part of the name.
    subroutine cygnet_region_begin(name)
      character(*), intent(in) :: name
    end subroutine
    ! Ends the calling thread's innermost region.
    subroutine cygnet_region_end()
    end subroutine
  end interface
end module

subroutine cygnet_region_begin(name)
  character(*), intent(in) :: name
  if (len(name) < 0) continue
end subroutine

subroutine cygnet_region_end()
end subroutine
