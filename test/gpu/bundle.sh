#!/bin/sh
# Builds a GPU test into a folder that runs on a machine without Clang:
#
#   test/gpu/bundle.sh BUILD openmp|cuda ARCH FOLDER && FOLDER/check.sh
#
# BUILD is a build tree or installed prefix; set CLANG if its Clang is not the
# `clang` on the PATH. ARCH is such as sm_90, or `cpu` for OpenMP's CPU target.
# CUDA_PATH is the toolkit. By default it is the CUDA 12 that ./dev installs,
# since LLVM 19's libomptarget refuses the images that CUDA 13's tools make.
set -eu
build=$1 model=$2 arch=$3 out=$4
here=$(dirname "$0")
inputs=$here/../device/Inputs
clang=${CLANG:-clang}
major=$("$clang" -dumpversion | cut -d. -f1)
llvm_libraries=$("$clang" -print-resource-dir)/../..
toolkit=$here/../../build/downloads/cuda12
[ -d "$toolkit" ] || toolkit=/usr/local/cuda
toolkit=${CUDA_PATH:-$toolkit}

# compile NAME FLAG-OR-SOURCE...
compile() {
  program=$out/$1
  shift
  if [ "$arch" = cpu ]; then
    set -- "$@" -fopenmp-targets=x86_64-pc-linux-gnu -DITEMS=4096
  else
    set -- "$@" --offload-arch="$arch" --cuda-path="$toolkit" -Wno-unknown-cuda-version
  fi
  if [ "$model" = cuda ]; then
    set -- --driver-mode=g++ "$@" -L"$toolkit/lib64" -lcudart_static
  else
    set -- "$@" -fopenmp -L"$llvm_libraries" -Wl,-rpath,"$llvm_libraries"
  fi
  "$clang" -O2 "$@" -o "$program"
}

mkdir -p "$out/lib"
echo fun:scramble > "$out/work.list"
if [ "$model" = cuda ]; then
  work=$here/Inputs/work.cu
  set -- "$inputs/counted.cu"
else
  work=$here/Inputs/work.c
  set -- "$inputs/counted-main.c" "$inputs/counted-library.c"
fi
profile=--config=$build/share/cygnet/profile-$major.cfg
plugin=-fplugin=$build/lib/cygnet-clang-$major.so
list=-fprofile-list=$out/work.list
compile app "$profile" -fplugin-arg-cygnet-device=count "$@"
compile work-plain "$work"
compile work-stubs "$plugin" -finstrument-functions "$list" "$work"
compile work-hooks "$plugin" -finstrument-functions "$list" -fplugin-arg-cygnet-device=hooks -DOWN_HOOKS "$work"
compile work-counters "$profile" -fplugin-arg-cygnet-device=count "$list" "$work"

# The folder gets a copy of each shared library, except the system's C and C++ ones.
ldd "$out/app" "$build/bin/cygnet" | awk '$2 == "=>" { print $3 }' | sort -u |
  grep -Ev '/lib(c|m|gcc_s|stdc\+\+)\.so' | xargs -I{} cp -L {} "$out/lib"
# libomptarget opens libomp by this name, to report to a tool.
[ "$model" = cuda ] || ln -sf libomp.so.5 "$out/lib/libomp.so"
cp "$build/bin/cygnet" "$here/Inputs/check.sh" "$out"
cp "$here/Inputs/$model-counts.txt" "$out/counts.txt"
