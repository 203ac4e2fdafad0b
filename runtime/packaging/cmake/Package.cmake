# The CMake package, the archive and the Debian packages. The CMake files are the same for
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
install(FILES LICENSE DESTINATION share/doc/cygnet-${LLVM_VERSION_MAJOR} RENAME copyright
  COMPONENT plugins)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME
  cygnet-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})

# What belongs to one LLVM version is in the package cygnet-N. All versions share cygnet-common.
find_program(CYGNET_SHLIBDEPS dpkg-shlibdeps)
if(CYGNET_SHLIBDEPS AND LLVM_INSTALL_PREFIX MATCHES "^(/usr)?/lib/llvm-")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEB_COMPONENT_INSTALL ON)
# The runtimes for other processors do not belong in this processor's packages.
set(CPACK_COMPONENTS_ALL common plugins)
set(CPACK_PACKAGE_CONTACT "The Cygnet project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RELEASE 2)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(release ${PROJECT_VERSION}-${CPACK_DEBIAN_PACKAGE_RELEASE})

set(CPACK_DEBIAN_PLUGINS_PACKAGE_NAME cygnet-${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PLUGINS_DESCRIPTION "The plugins for Clang and LLVM ${LLVM_VERSION_MAJOR}.")
set(CPACK_DEBIAN_PLUGINS_PACKAGE_DEPENDS
  "clang-${LLVM_VERSION_MAJOR}, libllvm${LLVM_VERSION_MAJOR}, cygnet-common (>= ${release})")
set(CPACK_DEBIAN_PLUGINS_PACKAGE_PROVIDES cygnet)

set(CPACK_DEBIAN_COMMON_PACKAGE_NAME cygnet-common)
set(CPACK_DEBIAN_COMMON_DESCRIPTION "The runtime, the cygnet command and the CMake package.")
# With this name, the pattern cygnet-N_*.deb matches all that version N needs.
set(CPACK_DEBIAN_COMMON_FILE_NAME cygnet-${LLVM_VERSION_MAJOR}_${release}_common.deb)
include(CPack)
