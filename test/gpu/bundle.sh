#!/bin/sh
# Builds a GPU test into a folder that runs on a machine without Clang:
#
#   test/gpu/bundle.sh BUILD openmp|cuda ARCH FOLDER && FOLDER/check.sh
#
# BUILD is a build tree or installed prefix; set CLANG if its Clang is not the
# `clang` on the PATH. ARCH is such as sm_90, or `cpu` for OpenMP's CPU target.
set -eu
build=$1 model=$2 arch=$3 out=$4
here=$(dirname "$0")
inputs=$here/../device/Inputs
clang=${CLANG:-clang}
major=$("$clang" -dumpversion | cut -d. -f1)
llvm_libraries=$("$clang" -print-resource-dir)/../..

set -- --config="$build/share/cygnet/profile-$major.cfg" -fplugin-arg-cygnet-device=count \
  -O2 -Wno-unknown-cuda-version -L"$llvm_libraries" -Wl,-rpath,"$llvm_libraries" -o "$out/app"
if [ "$arch" = cpu ]; then
  set -- "$@" -fopenmp-targets=x86_64-pc-linux-gnu
else
  set -- "$@" --offload-arch="$arch"
fi
mkdir -p "$out/lib"
if [ "$model" = cuda ]; then
  "$clang" --driver-mode=g++ "$@" "$inputs/counted.cu" -L/usr/local/cuda/lib64 -lcudart_static
else
  "$clang" "$@" -fopenmp "$inputs/counted-main.c" "$inputs/counted-library.c"
fi

# The folder gets a copy of each shared library, except the system's C and C++ ones.
ldd "$out/app" "$build/bin/cygnet" | awk '$2 == "=>" { print $3 }' | sort -u |
  grep -Ev '/lib(c|m|gcc_s|stdc\+\+)\.so' | xargs -I{} cp -L {} "$out/lib"
cp "$build/bin/cygnet" "$here/Inputs/check.sh" "$out"
cp "$here/Inputs/$model-counts.txt" "$out/counts.txt"
