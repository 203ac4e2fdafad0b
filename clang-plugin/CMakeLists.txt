find_path(CYGNET_CLANG_HEADERS clang/Frontend/CompilerInstance.h
  PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)

cygnet_add_plugin(cygnet-clang
  ASTReader.cpp
  ClangDiagnostics.cpp
  Flags.cpp
  Plugin.cpp
  internals/CodeGenerator.cpp
  internals/CoverageRecords.cpp
  internals/Dependencies.cpp
  internals/DeviceAnchor.cpp
  internals/FirstPass.cpp
  internals/FreeAST.cpp
  internals/KeepEmitted.cpp
  internals/OptimizationRecord.cpp
  internals/PassPlugins.cpp
  internals/ProfileList.cpp
  internals/SourceLines.cpp)
target_include_directories(cygnet-clang PRIVATE ${PROJECT_SOURCE_DIR})
# GCC sees null pointers and aliasing in Clang's inline functions.
target_compile_options(cygnet-clang PRIVATE -fno-strict-aliasing -Wno-nonnull)

find_file(CYGNET_CLANG_LIBRARY libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(LLVM_LINK_LLVM_DYLIB AND CYGNET_CLANG_LIBRARY)
  target_link_libraries(cygnet-clang PRIVATE ${CYGNET_CLANG_LIBRARY})
  target_link_options(cygnet-clang PRIVATE LINKER:-z,defs)
endif()
