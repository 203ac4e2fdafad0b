add_library(CygnetLayouts INTERFACE)
target_include_directories(CygnetLayouts INTERFACE include)

include(Bitcode.cmake)
include(Host.cmake)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tool/CMakeLists.txt)
  add_subdirectory(tool)
endif()
