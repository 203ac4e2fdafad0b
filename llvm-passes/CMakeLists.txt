add_subdirectory(selection)

cygnet_add_library(CygnetPlacement
  placement/Boundaries.cpp
  placement/Coroutines.cpp
  placement/IRFrontend.cpp
  placement/Outlined.cpp
  placement/Safety.cpp
  placement/TailCalls.cpp)
target_link_libraries(CygnetPlacement PUBLIC CygnetSelection CygnetLayouts)

cygnet_add_library(CygnetProbes
  probes/Bitcode.cpp
  probes/Constructs.cpp
  probes/Counters.cpp
  probes/DeviceCounters.cpp
  probes/Hooks.cpp
  probes/Miss.cpp
  probes/Probe.cpp
  probes/Profile.cpp
  probes/Site.cpp)
target_link_libraries(CygnetProbes PUBLIC CygnetPlacement)
get_target_property(bitcode_files CygnetBitcode CYGNET_FILES)
get_target_property(bitcode_folder CygnetBitcode CYGNET_FOLDER)
add_dependencies(CygnetProbes CygnetBitcode)
set_source_files_properties(probes/Bitcode.cpp PROPERTIES
  OBJECT_DEPENDS "${bitcode_files}"
  COMPILE_DEFINITIONS CYGNET_BITCODE_DIR="${bitcode_folder}")

cygnet_add_library(CygnetPasses
  Decisions.cpp
  EarlyInserter.cpp
  HookPlans.cpp
  Inserter.cpp
  Instrument.cpp
  Passes.cpp
  Plan.cpp
  ProfilePlans.cpp
  Remarks.cpp)
target_link_libraries(CygnetPasses PUBLIC CygnetProbes)

# Defines lib/NAME-MAJOR.so. Linking to the shared LLVM, where there is one,
# lets the plugin load far enough into another version to refuse it.
function(cygnet_add_plugin name)
  add_library(${name} MODULE ${ARGN} ${PROJECT_SOURCE_DIR}/llvm-passes/VersionCheck.cpp)
  set_target_properties(${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name}-${LLVM_VERSION_MAJOR}
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  target_compile_definitions(${name} PRIVATE CYGNET_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name} PRIVATE CygnetPasses ${CMAKE_DL_LIBS})
  if(LLVM_LINK_LLVM_DYLIB)
    target_link_libraries(${name} PRIVATE LLVM)
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION lib)
endfunction()

cygnet_add_plugin(cygnet-passes Plugin.cpp)
