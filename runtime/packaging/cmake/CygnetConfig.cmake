# find_package(Cygnet) gives cygnet_instrument() and the command Cygnet::cygnet.

include(${CMAKE_CURRENT_LIST_DIR}/CygnetInstrument.cmake)

# CMake may have come here through a link, as from /lib to /usr/lib.
get_filename_component(Cygnet_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(Cygnet_PREFIX "${Cygnet_PREFIX}/../../.." ABSOLUTE)
set_property(GLOBAL PROPERTY CYGNET_PREFIX "${Cygnet_PREFIX}")
if(NOT TARGET Cygnet::cygnet)
  add_executable(Cygnet::cygnet IMPORTED)
  set_target_properties(Cygnet::cygnet PROPERTIES IMPORTED_LOCATION "${Cygnet_PREFIX}/bin/cygnet")
endif()

# Sets `prefix` to the Cygnet that fits an LLVM version, or `problem` to why none does.
# `plugin_files` are the files whose change means that the plugins have changed.
function(_cygnet_provide target compiler major)
  get_property(prefix GLOBAL PROPERTY CYGNET_PREFIX)
  file(GLOB plugins RELATIVE "${prefix}/lib" "${prefix}/lib/cygnet-clang-*.so")
  string(REGEX MATCHALL "[0-9]+" majors "${plugins}")
  if(EXISTS "${prefix}/lib/cygnet-clang-${major}.so")
    set(prefix "${prefix}" PARENT_SCOPE)
    file(GLOB plugin_files "${prefix}/lib/cygnet-*-${major}.so")
    set(plugin_files "${plugin_files}" PARENT_SCOPE)
  else()
    list(JOIN majors " and " majors)
    set(problem "${prefix} has plugins for LLVM ${majors} only" PARENT_SCOPE)
  endif()
endfunction()
