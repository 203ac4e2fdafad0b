add_subdirectory(selection)

cygnet_add_library(CygnetOptions options/ConfigFiles.cpp options/Options.cpp)
target_link_libraries(CygnetOptions PUBLIC CygnetSelection)

cygnet_add_library(CygnetFacts
  facts/CallGraph.cpp
  facts/ClangCounters.cpp
  facts/Gather.cpp
  facts/Hooks.cpp
  facts/InlineOnly.cpp
  facts/OpenMPNames.cpp
  facts/QuietBlocks.cpp
  facts/RegionEffects.cpp
  facts/RunLength.cpp
  facts/SymbolReader.cpp
  facts/Target.cpp)
target_link_libraries(CygnetFacts PUBLIC CygnetSelection CygnetLayouts)

# The planner needs the plain data of facts/, but none of its code, and no IR.
cygnet_add_library(CygnetPlan
  library/CallPlans.cpp
  library/KnownFunctions.cpp
  plan/Eligibility.cpp
  plan/Mode.cpp
  plan/Plan.cpp
  plan/Planner.cpp
  plan/Reachability.cpp
  plan/SiteName.cpp)
target_link_libraries(CygnetPlan PUBLIC CygnetOptions CygnetLayouts)

cygnet_add_library(CygnetEmit
  Inserter.cpp
  devices/DeviceCounters.cpp
  devices/DeviceRegistration.cpp
  devices/GpuCalls.cpp
  devices/GpuTracking.cpp
  emit/Attributes.cpp
  emit/Bitcode.cpp
  emit/Deferred.cpp
  emit/Emitter.cpp
  emit/IRHelpers.cpp
  emit/InlineSafety.cpp
  emit/PGOExclusion.cpp
  emit/PrivateCopies.cpp
  emit/Sites.cpp
  emit/SourceChecksums.cpp
  emit/hooks/HookCalls.cpp
  emit/path/Annexes.cpp
  emit/path/CallCounter.cpp
  emit/path/ControlFlow.cpp
  emit/path/CoroutineProbe.cpp
  emit/path/EnterCall.cpp
  emit/path/HelperProbes.cpp
  emit/path/PathProbe.cpp
  emit/path/Personality.cpp
  emit/path/Roots.cpp
  emit/path/ThreadSlots.cpp
  emit/placement/Boundaries.cpp
  emit/placement/Coroutines.cpp
  emit/placement/TailCalls.cpp
  library/ByteCounts.cpp
  library/CallFinder.cpp
  library/LibraryCalls.cpp
  library/LockCalls.cpp
  library/LockNames.cpp
  library/RuntimeCalls.cpp
  library/Wrappers.cpp
  regions/Annotations.cpp
  work/Costs.cpp
  work/CountedLoops.cpp
  work/Frames.cpp
  work/Tally.cpp
  work/Work.cpp)
target_link_libraries(CygnetEmit PUBLIC CygnetPlan CygnetFacts)
get_target_property(bitcode_files CygnetBitcode CYGNET_FILES)
get_target_property(bitcode_folder CygnetBitcode CYGNET_FOLDER)
add_dependencies(CygnetEmit CygnetBitcode)
set_source_files_properties(emit/Bitcode.cpp PROPERTIES
  OBJECT_DEPENDS "${bitcode_files}"
  COMPILE_DEFINITIONS CYGNET_BITCODE_DIR="${bitcode_folder}")

cygnet_add_library(CygnetPasses
  ClangArguments.cpp
  Instrument.cpp
  Passes.cpp
  Pipeline.cpp
  Remarks.cpp)
target_link_libraries(CygnetPasses PUBLIC CygnetEmit)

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
  install(TARGETS ${name} LIBRARY DESTINATION lib COMPONENT plugins)
endfunction()

cygnet_add_plugin(cygnet-passes Plugin.cpp)
