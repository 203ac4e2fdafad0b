# The runtime for other processors, in lib/TARGET, where `cygnet cc` looks for it. CMake knows only
# one compiler for each language, so these rules run Clang themselves.

# Defines a rule that compiles some sources as one, into OBJECT, with `more_flags`.
function(cygnet_cross_compile target object)
  list(TRANSFORM ARGN REPLACE "^(.+)$" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
  string(CONCAT includes ${includes})
  file(CONFIGURE OUTPUT ${object}.cpp CONTENT "${includes}")
  add_custom_command(OUTPUT ${object}
    COMMAND ${CYGNET_CLANG} --target=${target} -std=c++17 ${host_flags} ${more_flags} -DNDEBUG -fPIC
            -fno-exceptions -fvisibility=hidden -Wall -Wextra -Wno-missing-field-initializers
            $<$<BOOL:${CYGNET_WERROR}>:-Werror> -I${CMAKE_CURRENT_SOURCE_DIR}
            -I${CMAKE_CURRENT_SOURCE_DIR}/include
            $<$<BOOL:${CYGNET_OMPT_HEADERS}>:-idirafter${CYGNET_OMPT_HEADERS}>
            -MD -MF ${object}.d -c ${object}.cpp -o ${object}
    DEPENDS ${object}.cpp
    DEPFILE ${object}.d
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

foreach(target IN LISTS CYGNET_CROSS_TARGETS)
  set(objects ${CMAKE_CURRENT_BINARY_DIR}/${target})
  set(folder ${PROJECT_BINARY_DIR}/lib/${target})
  set(soname libcygnet.so.${host_soversion})
  file(COPY ${wrap_options} DESTINATION ${folder})
  get_target_property(shared_sources cygnet-runtime SOURCES)
  set(more_flags $<$<BOOL:${CYGNET_OMPT_HEADERS}>:-DCYGNET_IS_OMPT_TOOL>)
  cygnet_cross_compile(${target} ${objects}/shared.o ${shared_sources})
  unset(more_flags)
  cygnet_cross_compile(${target} ${objects}/static.o ${static_sources})
  string(REGEX MATCH "^[^-]*" processor ${target})
  set(more_flags ${hardening_${processor}})
  cygnet_cross_compile(${target} ${objects}/cygnet-slots.o host/ProgramSlots.cpp)
  unset(more_flags)
  add_custom_command(OUTPUT ${folder}/${soname} ${folder}/libcygnet.a ${folder}/cygnet-slots.o
    COMMAND ${CYGNET_CLANG} --target=${target} -shared -fPIC -Wl,-soname,libpthread.so.0
            ${CMAKE_CURRENT_SOURCE_DIR}/host/libc/MovedFunctions.c -o ${objects}/moved.so
    COMMAND ${CYGNET_CLANG} --target=${target} -shared ${objects}/shared.o ${objects}/moved.so
            ${needs_libdl}
            -Wl,${host_linker_flags},-soname,${soname} -o ${folder}/${soname}
    COMMAND ${CMAKE_COMMAND} -E create_symlink ${soname} ${folder}/libcygnet.so
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-ar rcs ${folder}/libcygnet.a ${objects}/static.o
    COMMAND ${CMAKE_COMMAND} -E copy ${objects}/cygnet-slots.o ${folder}
    DEPENDS ${objects}/shared.o ${objects}/static.o ${objects}/cygnet-slots.o
            host/libc/MovedFunctions.c
    VERBATIM)
  add_custom_target(cygnet-runtime-${target} ALL DEPENDS ${folder}/${soname})
  install(DIRECTORY ${folder} DESTINATION lib COMPONENT cross)
endforeach()
