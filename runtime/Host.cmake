# libcygnet, which programs built with `profile` link, and the config files that
# make Clang do so. It is C++ that needs nothing but libc.

# The command has these too, since it finishes the profiles of dead processes.
set(finishing_sources
  host/addresses/AddressRecords.cpp
  host/base/Lock.cpp
  host/base/SyscallFilter.cpp
  host/base/System.cpp
  host/devices/DeviceRecords.cpp
  host/files/Encoding.cpp
  host/files/HeldFile.cpp
  host/files/Leftovers.cpp
  host/files/NewFile.cpp
  host/files/ProfileSum.cpp
  host/files/Writer.cpp
  host/heap/HeapRecords.cpp
  host/live/Files.cpp
  host/live/GuestSlots.cpp
  host/mpi/MpiRecords.cpp
  host/os/Tasks.cpp
  host/entries/EntryRecords.cpp
  host/timeline/TimelineRecords.cpp)
set(host_sources
  ${finishing_sources}
  host/Api.cpp
  host/Lifetime.cpp
  host/Personalities.cpp
  host/SlowPath.cpp
  host/addresses/Addresses.cpp
  host/addresses/Modules.cpp
  host/arch/X86_64.cpp
  host/base/Arena.cpp
  host/base/Log.cpp
  host/bytes/ByteCounts.cpp
  host/work/Work.cpp
  host/devices/DeviceCounts.cpp
  host/devices/DeviceLock.cpp
  host/devices/Directives.cpp
  host/devices/GpuCalls.cpp
  host/devices/GpuUnits.cpp
  host/devices/Gpus.cpp
  host/devices/OpenMPUnits.cpp
  host/devices/RunningKernels.cpp
  host/devices/Vendor.cpp
  host/entries/Coroutines.cpp
  host/entries/EntryTimes.cpp
  host/entries/OpenEntries.cpp
  host/entries/RegionNames.cpp
  host/entries/Regions.cpp
  host/entries/RequestPool.cpp
  host/entries/Requests.cpp
  host/entries/Roots.cpp
  host/entries/Timing.cpp
  host/entries/VendorRanges.cpp
  host/heap/AllocatorSearch.cpp
  host/heap/AnonymousMappings.cpp
  host/heap/BlockTable.cpp
  host/heap/Blocks.cpp
  host/heap/Interceptors.cpp
  host/heap/Ledger.cpp
  host/heap/LibraryBlocks.cpp
  host/heap/LibraryData.cpp
  host/libc/Interposition.cpp
  host/libc/Jumps.cpp
  host/libc/Limits.cpp
  host/libc/MemoryLocking.cpp
  host/libc/Processes.cpp
  host/libc/Rights.cpp
  host/libc/Signals.cpp
  host/live/Memory.cpp
  host/loader/ImageLookup.cpp
  host/loader/LibraryList.cpp
  host/loader/LoadedImage.cpp
  host/loader/SymbolTable.cpp
  host/locks/LockHolders.cpp
  host/mpi/Buffers.cpp
  host/mpi/Functions.cpp
  host/mpi/Interceptors.cpp
  host/mpi/Library.cpp
  host/mpi/Messages.cpp
  host/mpi/Search.cpp
  host/mpi/Transfers.cpp
  host/observer/Adoption.cpp
  host/observer/Cores.cpp
  host/observer/Looks.cpp
  host/observer/Observer.cpp
  host/os/BackgroundThread.cpp
  host/os/Launcher.cpp
  host/os/Mappings.cpp
  host/os/RawThread.cpp
  host/os/Settings.cpp
  host/os/Tsc.cpp
  host/output/Cleanup.cpp
  host/output/FileName.cpp
  host/output/ProfileFile.cpp
  host/output/Run.cpp
  host/output/Saver.cpp
  host/process/BackgroundWork.cpp
  host/process/Confinement.cpp
  host/process/Process.cpp
  host/sampling/CpuSampler.cpp
  host/sampling/FunctionMarks.cpp
  host/sampling/InterruptedWait.cpp
  host/sampling/SampleSignal.cpp
  host/sampling/SampleTaking.cpp
  host/sampling/SignalStack.cpp
  host/sampling/Sources.cpp
  host/threads/Fibers.cpp
  host/threads/Recording.cpp
  host/threads/ThreadGroups.cpp
  host/threads/ThreadLife.cpp
  host/threads/ThreadStack.cpp
  host/threads/ThreadTimes.cpp
  host/threads/Threads.cpp
  host/timeline/ThreadTimelines.cpp
  host/timeline/Timeline.cpp
  host/tree/EdgeCache.cpp
  host/tree/EdgePools.cpp
  host/tree/OverflowEdges.cpp
  host/tree/Node.cpp
  host/tree/Sites.cpp
  host/tree/Tree.cpp
  host/tree/Unwinding.cpp
  openmp/DirectiveCalls.cpp
  openmp/MissingTool.cpp)
set(static_sources ${host_sources} host/libc/StaticLinkage.cpp)
set(openmp_sources
  openmp/ChainedTool.cpp
  openmp/ConstructNames.cpp
  openmp/ContextStack.cpp
  openmp/Handoff.cpp
  openmp/LockTable.cpp
  openmp/Locks.cpp
  openmp/Regions.cpp
  openmp/Start.cpp
  openmp/Targets.cpp
  openmp/ThreadState.cpp)

# The program may define any function of libc, so the compiler must not add calls of those. A
# distribution's LTO would put one compiler's bytecode into libcygnet.a.
set(host_flags -O3 -fno-builtin -fno-lto -fno-rtti -fno-threadsafe-statics -fno-strict-aliasing
  -ftls-model=initial-exec)
# This vectoriser may align a thread-local variable to 16 bytes. glibc cannot reclaim static TLS
# past the gap that this leaves, so a program that repeats `dlmopen` would soon run out of it.
list(APPEND host_flags -fno-tree-slp-vectorize)
# The runtime's thread cannot run the lazy binder.
set(host_linker_flags -z,now,-z,defs,--wrap=memcpy,--wrap=memset,-Bsymbolic-functions)
# Some distributions pack relocations, which glibc reads only from 2.36 on.
check_linker_flag(C LINKER:--fatal-warnings,-z,nopack-relative-relocs CYGNET_LINKER_PACKS)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/cygnet/Layout.h)
file(STRINGS include/cygnet/Layout.h host_soversion REGEX "define CYGNET_LAYOUT_VERSION")
string(REGEX MATCH "[0-9]+" host_soversion "${host_soversion}")

add_library(cygnet-runtime SHARED ${host_sources} host/libc/SharedLinkage.cpp)
add_library(cygnet-runtime-static STATIC ${static_sources})
add_library(cygnet-slots OBJECT host/ProgramSlots.cpp)
# A linker marks a program as hardened only if each of its objects is.
set(hardening_x86_64 -fcf-protection=full)
set(hardening_aarch64 -mbranch-protection=standard)
target_compile_options(cygnet-slots PRIVATE ${hardening_${CMAKE_SYSTEM_PROCESSOR}})
foreach(library cygnet-runtime cygnet-runtime-static cygnet-slots)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME cygnet LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} PRIVATE . include)
  target_compile_options(${library} PRIVATE ${host_flags})
  # A failed assertion would harm the program. The tests build with them.
  target_compile_definitions(${library} PRIVATE NDEBUG)
endforeach()
set_target_properties(cygnet-runtime PROPERTIES SOVERSION ${host_soversion})
target_link_options(cygnet-runtime PRIVATE LINKER:${host_linker_flags}
  $<$<BOOL:${CYGNET_LINKER_PACKS}>:LINKER:-z,nopack-relative-relocs>)

# This stands in for libpthread while the runtime is linked; see the source.
add_library(CygnetMovedFunctions SHARED host/libc/MovedFunctions.c)
set_target_properties(CygnetMovedFunctions PROPERTIES OUTPUT_NAME pthread SOVERSION 0
  C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/link-only)
set(needs_libdl -Wl,--no-as-needed,-l:libdl.so.2,--as-needed)
target_link_libraries(cygnet-runtime PRIVATE CygnetMovedFunctions ${needs_libdl})
set_target_properties(cygnet-runtime PROPERTIES SKIP_BUILD_RPATH ON)

add_library(CygnetLeftovers STATIC ${finishing_sources})
target_include_directories(CygnetLeftovers PUBLIC . include)
target_compile_options(CygnetLeftovers PRIVATE -fno-strict-aliasing)

set(slots_object ${PROJECT_BINARY_DIR}/lib/cygnet-slots.o)
add_custom_command(OUTPUT ${slots_object}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:cygnet-slots> ${slots_object}
  DEPENDS cygnet-slots $<TARGET_OBJECTS:cygnet-slots>
  VERBATIM)
add_custom_target(cygnet-slots-object DEPENDS ${slots_object})
add_dependencies(cygnet-runtime cygnet-slots-object)

# A static link reads these options, which send libc's callers to the runtime's interceptors.
set(wrap_options ${PROJECT_BINARY_DIR}/lib/cygnet-static.args)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  host/libc/Wrapped.def include/cygnet/Allocators.def)
file(STRINGS host/libc/Wrapped.def wrapped REGEX "^CYGNET_WRAP\\(")
list(APPEND wrapped "CYGNET_WRAP(__libc_start_main,")
list(TRANSFORM wrapped REPLACE "^CYGNET_WRAP\\(([^,]+),.*" "--wrap=\\1 -u \\1\n")
# Every allocator has four of its functions. Asking for another could bring in glibc's beside it.
file(STRINGS include/cygnet/Allocators.def allocators REGEX "^CYGNET_ALLOCATOR\\([a-z]")
list(TRANSFORM allocators REPLACE "^CYGNET_ALLOCATOR\\(([^,]+),.*" "--wrap=\\1\n")
list(APPEND wrapped ${allocators} "-u malloc -u calloc -u realloc -u free\n")
# Before glibc 2.34, the unwinder calls this by a weak reference once any of libpthread is linked.
string(CONCAT wrapped ${wrapped} "-u pthread_once\n")
file(CONFIGURE OUTPUT ${wrap_options} CONTENT "${wrapped}")

# Any version's header will do, and Debian can install only one.
file(GLOB openmp_header_folders
  ${LLVM_LIBRARY_DIR}/clang/*/include ${LLVM_INSTALL_PREFIX}/../llvm-*/lib/clang/*/include
  ${LLVM_INCLUDE_DIRS})
find_path(CYGNET_OMPT_HEADERS omp-tools.h HINTS ${openmp_header_folders})
if(CYGNET_OMPT_HEADERS)
  target_sources(cygnet-runtime PRIVATE ${openmp_sources})
  target_compile_definitions(cygnet-runtime PRIVATE CYGNET_IS_OMPT_TOOL)
  target_compile_options(cygnet-runtime PRIVATE -idirafter${CYGNET_OMPT_HEADERS})
else()
  message(WARNING "No omp-tools.h (libomp-dev): profiles will lack OpenMP's waits and locks.")
endif()

foreach(header cygnet.h cygnet.f90)
  configure_file(include/cygnet/${header} ${PROJECT_BINARY_DIR}/include/cygnet/${header} COPYONLY)
endforeach()
set(INCLUDE_COMPILE_FLAGS "@profile-${LLVM_VERSION_MAJOR}-compile.cfg")
foreach(variant "" -static -compile)
  set(config ${PROJECT_BINARY_DIR}/share/cygnet/profile-${LLVM_VERSION_MAJOR}${variant}.cfg)
  configure_file(packaging/config/profile${variant}.cfg.in ${config} @ONLY)
  install(FILES ${config} DESTINATION share/cygnet COMPONENT plugins)
endforeach()
install(TARGETS cygnet-runtime cygnet-runtime-static
  LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(FILES ${slots_object} ${wrap_options} DESTINATION lib)
install(FILES include/cygnet/cygnet.h include/cygnet/cygnet.f90 DESTINATION include/cygnet)
