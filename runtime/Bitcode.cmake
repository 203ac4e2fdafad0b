# The parts of the runtime that the pass links into users' modules. They are
# compiled by the Clang of the same LLVM, and embedded in the plugins.

set(CYGNET_BITCODE_DIR ${CMAKE_CURRENT_BINARY_DIR}/bitcode)
file(MAKE_DIRECTORY ${CYGNET_BITCODE_DIR})
set(bitcode_files)

function(cygnet_add_bitcode name source)
  set(output ${CYGNET_BITCODE_DIR}/${name}.bc)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CYGNET_CLANG} -c -emit-llvm -O2 -Wall -Wextra -Iinclude
            $<$<BOOL:${CYGNET_WERROR}>:-Werror> ${ARGN} ${source} -o ${output}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            ${CMAKE_CURRENT_SOURCE_DIR}/include/cygnet/Embedded.h
    COMMAND_EXPAND_LISTS VERBATIM)
  set(bitcode_files ${bitcode_files} ${output} PARENT_SCOPE)
endfunction()

# The pass replaces the processor with that of the user's code.
set(nvptx --target=nvptx64-nvidia-cuda -march=sm_70 --cuda-feature=+ptx63
  --cuda-path=${CYGNET_BITCODE_DIR})
set(amdgpu --target=amdgcn-amd-amdhsa -mcpu=gfx900 -Xclang -mcode-object-version=none)
foreach(gpu nvptx amdgpu)
  set(flags ${${gpu}} -nogpulib -ffreestanding
    -Xclang -fopenmp -Xclang -fopenmp-is-target-device)
  cygnet_add_bitcode(stubs-${gpu} embedded/DeviceStubs.c ${flags})
  cygnet_add_bitcode(counters-${gpu} embedded/DeviceCounters.c ${flags})
endforeach()
cygnet_add_bitcode(guard embedded/Guard.c -D_GNU_SOURCE -fPIC -fno-stack-protector)

add_custom_target(CygnetBitcode DEPENDS ${bitcode_files})
set_target_properties(CygnetBitcode PROPERTIES
  CYGNET_FILES "${bitcode_files}" CYGNET_FOLDER ${CYGNET_BITCODE_DIR})
