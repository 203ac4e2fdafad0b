add_executable(selection-tests ListParserTest.cpp NamesTest.cpp PatternSetTest.cpp)
target_link_libraries(selection-tests PRIVATE CygnetSelection ${CYGNET_LLVM_LIBRARIES})

set(runtime ${PROJECT_SOURCE_DIR}/runtime)
add_executable(runtime-tests LockTableTest.cpp TreeTest.cpp
  ${runtime}/host/Arena.cpp
  ${runtime}/host/Messages.cpp
  ${runtime}/host/Rows.cpp
  ${runtime}/host/Settings.cpp
  ${runtime}/host/Sites.cpp
  ${runtime}/host/System.cpp
  ${runtime}/host/Tree.cpp
  ${runtime}/openmp/LockTable.cpp)
target_include_directories(runtime-tests PRIVATE ${runtime} ${runtime}/include)
target_compile_options(runtime-tests PRIVATE -fno-strict-aliasing)

foreach(tests selection-tests runtime-tests)
  target_link_libraries(${tests} PRIVATE GTest::gtest_main)
  target_compile_options(${tests} PRIVATE -O1)
  set_target_properties(${tests} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()
