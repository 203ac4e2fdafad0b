#!/usr/bin/env bash
# run.sh PREFIX FOLDER: builds heat.c in FOLDER with the Cygnet for LLVM 19 that
# is built or installed in PREFIX, first with hooks and then with the profiler.
set -euo pipefail
prefix=$(realpath "${1:?the prefix or build folder of Cygnet}")
mkdir -p "${2:?a folder to work in}"
cp "$(dirname "$0")"/{heat.c,heat.list,hooks.c} "$2"
cd "$2"

heading() { printf '\n== %s\n' "$1"; }
show() {
  echo "\$ $*"
  "$@"
}

libraries=$(llvm-config-19 --libdir)
export LIBRARY_PATH=$libraries
compile=(clang-19 -O2 -fopenmp -fprofile-list=heat.list heat.c "-Wl,-rpath,$libraries")
hooks=("-fplugin=$prefix/lib/cygnet-clang-19.so" -finstrument-functions hooks.o -rdynamic)
cpu=-fopenmp-targets=$(clang-19 -dumpmachine)

heading "Hooks on the CPU offload target, for what heat.list selects"
show cat heat.list
show clang-19 -c hooks.c
show "${compile[@]}" "${hooks[@]}" "$cpu" -o heat-hooks
show ./heat-hooks

heading "The same build for GPUs, where stock Clang fails to link"
if [[ -x /usr/local/cuda/bin/ptxas ]] || command -v ptxas >/dev/null; then
  show "${compile[@]}" "${hooks[@]}" --offload-arch=sm_90 -Wno-unknown-cuda-version -o heat-nvptx
  echo "Linked for NVPTX."
else
  echo "Left out: NVPTX, as there is no CUDA toolkit."
fi
rocm=(/usr/lib/*/amdgcn/bitcode)
if [[ -d ${rocm[0]} ]] && command -v ld.lld-19 >/dev/null; then
  show "${compile[@]}" "${hooks[@]}" --offload-arch=gfx90a "--rocm-device-lib-path=${rocm[0]}" \
    -o heat-amdgpu
  echo "Linked for AMDGPU."
else
  echo "Left out: AMDGPU, which needs the packages rocm-device-libs and lld-19."
fi

heading "A profile in place of the hooks"
show "${compile[@]}" "--config=$prefix/share/cygnet/profile-19.cfg" "$cpu" -o heat-profile
show ./heat-profile 1000
show "$prefix/bin/cygnet" report
