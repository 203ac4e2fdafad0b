# The CMake package and the Debian package. The CMake files are the same for
# every LLVM version, so several builds can install into one prefix.

include(CMakePackageConfigHelpers)
set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/Cygnet)
write_basic_package_version_file(${package_folder}/CygnetConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
foreach(file CygnetConfig.cmake CygnetInstrument.cmake)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${file} ${package_folder}/${file} COPYONLY)
endforeach()
install(DIRECTORY ${package_folder} DESTINATION lib/cmake)
install(FILES LICENSE DESTINATION share/doc/cygnet RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cygnet-${LLVM_VERSION_MAJOR})
set(CPACK_PACKAGE_CONTACT "The Cygnet project")
set(CPACK_PACKAGE_DESCRIPTION
  "Plugins for Clang and LLVM ${LLVM_VERSION_MAJOR}, the runtime, and the cygnet command.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}, libllvm${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Each version's package holds the command and the runtime, so one replaces another.
foreach(relation PROVIDES CONFLICTS REPLACES)
  set(CPACK_DEBIAN_PACKAGE_${relation} cygnet)
endforeach()
include(CPack)
