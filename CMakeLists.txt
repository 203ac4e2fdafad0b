cmake_minimum_required(VERSION 3.20)
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(runtime/packaging/cmake/Fetched.cmake)
  return()
endif()

project(Cygnet VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Selective function hooks and an exact call-path profiler for Clang")

include(CheckCSourceCompiles)
include(CheckLinkerFlag)
# This compiles only on a system that is too old, so that a bad flag is not mistaken for one.
check_c_source_compiles("
  #include <limits.h>
  #if __GLIBC__ * 1000 + __GLIBC_MINOR__ >= 2028
  #include <linux/version.h>
  #if LINUX_VERSION_CODE >= KERNEL_VERSION(4, 18, 0)
  #error
  #endif
  #endif
  int main(void) { return 0; }" CYGNET_SYSTEM_IS_TOO_OLD)
if(CYGNET_SYSTEM_IS_TOO_OLD)
  unset(CYGNET_SYSTEM_IS_TOO_OLD CACHE)
  message(FATAL_ERROR "Cygnet needs glibc 2.28 and Linux 4.18 or later, "
    "but the headers of ${CMAKE_C_COMPILER} are older or of another C library.")
endif()

find_package(LLVM REQUIRED CONFIG)
if(LLVM_VERSION_MAJOR LESS 18)
  message(FATAL_ERROR
    "Cygnet needs LLVM 18 or later, but found ${LLVM_VERSION} in ${LLVM_DIR}. "
    "Pass -DLLVM_DIR=\"$(llvm-config-19 --cmakedir)\".")
endif()
find_program(CYGNET_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

option(CYGNET_WERROR "Treat compiler warnings as errors" OFF)
option(CYGNET_ASSERTIONS "Check assertions in the plugins and the command, even if LLVM has none" OFF)
option(CYGNET_BUILD_TESTS "Configure the lit suites" ON)
option(CYGNET_UNITY_BUILD "Compile each target as one translation unit" ON)
set(CYGNET_CROSS_TARGETS "" CACHE STRING
  "Other targets to build the runtime for, such as aarch64-linux-gnu")

# The build tree has the layout of an installed prefix, so both work alike.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME common)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
  $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti> $<$<BOOL:${CYGNET_WERROR}>:-Werror>)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()

# Parsing LLVM's headers is most of the build, and a unity build does it once for each target.
# It also lets the compiler inline across the runtime's files. Every target inherits these two
# settings, so none sets UNITY_BUILD itself.
set(CMAKE_UNITY_BUILD ${CYGNET_UNITY_BUILD})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# LLVM's headers, but none of its libraries: plugins get those from their host.
add_library(CygnetLLVMHeaders INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND ${LLVM_DEFINITIONS})
target_include_directories(CygnetLLVMHeaders SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(CygnetLLVMHeaders INTERFACE ${llvm_definitions})
if(LLVM_VERSION_MAJOR LESS 19)
  target_compile_options(CygnetLLVMHeaders INTERFACE
    "SHELL:-include \"${PROJECT_SOURCE_DIR}/llvm-passes/Compat.h\"")
endif()
if(NOT LLVM_ENABLE_ASSERTIONS AND NOT CYGNET_ASSERTIONS)
  target_compile_definitions(CygnetLLVMHeaders INTERFACE NDEBUG)
else()
  target_compile_options(CygnetLLVMHeaders INTERFACE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

# Programs start faster with LLVM linked statically. That needs the development files of the
# compression libraries that LLVM was built with; without them, programs link the shared LLVM.
if(LLVM_LINK_LLVM_DYLIB AND ((LLVM_ENABLE_ZSTD AND NOT TARGET zstd::libzstd_shared) OR
                             (LLVM_ENABLE_ZLIB AND NOT TARGET ZLIB::ZLIB)))
  set(CYGNET_LLVM_LIBRARIES LLVM)
else()
  llvm_map_components_to_libnames(CYGNET_LLVM_LIBRARIES
    BinaryFormat Demangle Object Option Remarks Support Symbolize TargetParser)
endif()

# Defines a static library that uses LLVM's headers.
function(cygnet_add_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC CygnetLLVMHeaders)
endfunction()

add_subdirectory(runtime)
add_subdirectory(llvm-passes)
add_subdirectory(clang-plugin)
include(runtime/packaging/cmake/Package.cmake)
if(CYGNET_BUILD_TESTS)
  add_subdirectory(test)
endif()
