add_executable(selection-tests ListParserTest.cpp NamesTest.cpp PatternSetTest.cpp)
target_link_libraries(selection-tests PRIVATE CygnetOptions ${CYGNET_LLVM_LIBRARIES})

add_executable(planner-tests PlannerTest.cpp)
target_link_libraries(planner-tests PRIVATE CygnetPlan ${CYGNET_LLVM_LIBRARIES})

add_executable(text-tests ShortNamesTest.cpp)
target_link_libraries(text-tests PRIVATE CygnetCommand)

set(runtime ${PROJECT_SOURCE_DIR}/runtime)
add_executable(runtime-tests BlockTableTest.cpp LockTableTest.cpp MpiTest.cpp
  ProfileFilesTest.cpp SamplingRateTest.cpp SaveScheduleTest.cpp SyscallFilterTest.cpp
  TimelineTest.cpp TreeTest.cpp
  ${runtime}/host/base/Arena.cpp
  ${runtime}/host/heap/BlockTable.cpp
  ${runtime}/host/live/Memory.cpp
  ${runtime}/host/mpi/Functions.cpp
  ${runtime}/host/tree/EdgeCache.cpp
  ${runtime}/host/tree/EdgePools.cpp
  ${runtime}/host/tree/OverflowEdges.cpp
  ${runtime}/host/tree/Node.cpp
  ${runtime}/host/tree/Sites.cpp
  ${runtime}/host/timeline/Timeline.cpp
  ${runtime}/host/tree/Tree.cpp
  ${runtime}/openmp/LockTable.cpp)
target_link_libraries(runtime-tests PRIVATE CygnetLeftovers)
target_compile_options(runtime-tests PRIVATE -fno-strict-aliasing)

foreach(tests planner-tests selection-tests runtime-tests text-tests)
  target_link_libraries(${tests} PRIVATE GTest::gtest_main)
  target_compile_options(${tests} PRIVATE -O1)
  set_target_properties(${tests} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
