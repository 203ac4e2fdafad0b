cmake_minimum_required(VERSION 3.20)
project(App C CXX)

if(CYGNET_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Cygnet GIT_REPOSITORY ${CYGNET_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(Cygnet)
else()
  find_package(Cygnet 0.1 REQUIRED)
endif()

add_library(squares squares.cpp)
cygnet_instrument(squares PROFILE LIST app.list)
add_executable(profiled main.c)
target_link_libraries(profiled squares)
cygnet_instrument(profiled PROFILE LIST app.list)

add_executable(hooked main.c squares.cpp hooks.c)
cygnet_instrument(hooked LIST app.list OPTIONS guard exclude-function-list=main,operator>)

add_executable(plain main.c squares.cpp)

add_custom_target(paths
  COMMAND profiled COMMAND Cygnet::cygnet export --format=folded --weight=calls)
