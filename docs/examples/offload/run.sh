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

libraries=$(realpath "$(clang-19 -print-resource-dir)/../..")
export LIBRARY_PATH=$libraries
compile=(clang-19 -O2 -fopenmp -fprofile-list=heat.list heat.c "-Wl,-rpath,$libraries")
plugin=-fplugin=$prefix/lib/cygnet-clang-19.so
hooks=(-finstrument-functions hooks.o -rdynamic -ldl)
cpu=(-fopenmp-targets="$(clang-19 -dumpmachine)")
if [[ ! -e $libraries/libomptarget.so ]]; then
  echo "Left out: offloading, as this LLVM has no libomptarget. Debian's libomp-19-dev has it."
  cpu=()
fi

heading "Hooks${cpu:+ on the CPU offload target}, for what heat.list selects"
show cat heat.list
show clang-19 -c hooks.c
show "${compile[@]}" "${hooks[@]}" "${cpu[@]}" -o heat-hooks "$plugin"
show ./heat-hooks

# link_for NAME FLAG...: links for a GPU with stock Clang, which fails, and then with the plugin.
link_for() {
  heading "The same build for $1: stock Clang fails to link, and with Cygnet it links"
  local command=("${compile[@]}" "${hooks[@]}" "${@:2}" -o "heat-${1,,}")
  echo "\$ ${command[*]}"
  if "${command[@]}" 2>stock.log; then
    echo "This Clang links it too."
  else
    grep -im2 'undefined' stock.log
  fi
  show "${command[@]}" "$plugin"
  echo "Linked for $1."
}

shopt -s nullglob
rocm=(/usr/lib/*/amdgcn/bitcode /usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode)
if [[ -n ${cpu[*]} && -n ${rocm[*]} ]] && command -v ld.lld-19 >/dev/null; then
  link_for AMDGPU --offload-arch=gfx90a "--rocm-device-lib-path=${rocm[0]}"
else
  echo "Left out: AMDGPU, which needs libomptarget, ROCm's device libraries and lld-19."
fi
if [[ -n ${cpu[*]} ]] && { [[ -x /usr/local/cuda/bin/ptxas ]] || command -v ptxas >/dev/null; }; then
  link_for NVPTX --offload-arch=sm_90 -Wno-unknown-cuda-version
else
  echo "Left out: NVPTX, which needs libomptarget and the CUDA toolkit."
fi

heading "A profile in place of the hooks"
show "${compile[@]}" "--config=$prefix/share/cygnet/profile-19.cfg" "${cpu[@]}" -o heat-profile
show ./heat-profile 1000
show "$prefix/bin/cygnet" report
