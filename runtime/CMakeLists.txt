add_library(CygnetLayouts INTERFACE)
target_include_directories(CygnetLayouts INTERFACE include)

include(Bitcode.cmake)
include(Host.cmake)
include(Cross.cmake)

add_subdirectory(command)
