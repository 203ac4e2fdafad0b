# Cygnet inside another project, by FetchContent or add_subdirectory. It is built
# as an external project for each LLVM version that is asked for, so that no flag,
# language, target or install rule passes between the two.

include(ExternalProject)
include(${CMAKE_CURRENT_LIST_DIR}/CygnetInstrument.cmake)

set(CYGNET_CMAKE_ARGS "" CACHE STRING "More arguments for configuring Cygnet")
set_property(GLOBAL PROPERTY CYGNET_BINARY_DIR "${CMAKE_CURRENT_BINARY_DIR}")
add_executable(Cygnet::cygnet IMPORTED GLOBAL)

function(_cygnet_add_build major llvm prefix)
  ExternalProject_Add(cygnet-${major}
    SOURCE_DIR "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.."
    PREFIX "${prefix}-steps"
    BINARY_DIR "${prefix}"
    CMAKE_ARGS
      "-DLLVM_DIR=${llvm}/lib/cmake/llvm" -DCYGNET_BUILD_TESTS=OFF
      "-DCMAKE_C_COMPILER=${llvm}/bin/clang" "-DCMAKE_CXX_COMPILER=${llvm}/bin/clang++"
      -DCMAKE_BUILD_TYPE= -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
      -DCMAKE_MODULE_LINKER_FLAGS= -DCMAKE_SHARED_LINKER_FLAGS= ${CYGNET_CMAKE_ARGS}
    # The build tree has the layout of a prefix.
    INSTALL_COMMAND ""
    # Notices sources that a new GIT_TAG has changed.
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS
      "${prefix}/bin/cygnet" "${prefix}/lib/libcygnet.so" "${prefix}/lib/libcygnet.a"
      "${prefix}/lib/cygnet-slots.o")
  set_target_properties(Cygnet::cygnet PROPERTIES IMPORTED_LOCATION "${prefix}/bin/cygnet")
  add_dependencies(Cygnet::cygnet cygnet-${major})
endfunction()

# Sets `prefix` to the Cygnet that fits an LLVM version, or `problem` to why none does.
# `plugin_files` are the files whose change means that the plugins have changed.
function(_cygnet_provide target compiler major)
  get_property(folder GLOBAL PROPERTY CYGNET_BINARY_DIR)
  if(NOT TARGET cygnet-${major})
    # Unlike the compiler's own path, this is not hidden by a wrapper such as ccache.
    execute_process(COMMAND "${compiler}" -print-prog-name=llvm-config
      OUTPUT_VARIABLE llvm_config OUTPUT_STRIP_TRAILING_WHITESPACE)
    get_filename_component(llvm_config "${llvm_config}" REALPATH)
    get_filename_component(llvm "${llvm_config}/../.." ABSOLUTE)
    if(major LESS 18)
      set(problem "Cygnet needs LLVM 18 or later" PARENT_SCOPE)
      return()
    elseif(NOT EXISTS "${llvm}/lib/cmake/llvm" OR NOT EXISTS "${llvm}/lib/clang/${major}")
      set(problem "its development files (llvm-${major}-dev) are not installed" PARENT_SCOPE)
      return()
    endif()
    _cygnet_add_build(${major} "${llvm}" "${folder}/${major}")
  endif()
  add_dependencies(${target} cygnet-${major})
  set(prefix "${folder}/${major}" PARENT_SCOPE)
  # The plugins are not built yet, so their sources stand for them.
  get_filename_component(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
  file(GLOB_RECURSE plugin_files "${source}/clang-plugin/*" "${source}/llvm-passes/*"
    "${source}/runtime/embedded/*" "${source}/runtime/include/*")
  set(plugin_files "${plugin_files}" PARENT_SCOPE)
endfunction()
