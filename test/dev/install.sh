# Part of ./dev: what each command needs, and where that comes from.
# shellcheck shell=bash

# shellcheck source=test/dev/debian.sh
source "${BASH_SOURCE[0]%/*}/debian.sh"
# shellcheck source=test/dev/conda.sh
source "${BASH_SOURCE[0]%/*}/conda.sh"

# A user without root may still find Debian's packages installed.
if [[ -n ${CYGNET_TOOLCHAIN:-} ]]; then
  toolchain=$CYGNET_TOOLCHAIN
elif [[ -n $(debian_release) ]] && { can_become_root || ! has_micromamba; }; then
  toolchain=debian
else
  toolchain=conda
fi

is_from_debian() {
  [[ $toolchain == debian && ($1 == 19 || $1 == 22 || $1/$(debian_release) == 18/13) ]]
}

llvm_prefix() {
  if is_from_debian "$1"; then
    echo "/usr/lib/llvm-$1"
  elif [[ $toolchain == debian ]]; then
    echo "${downloads:?}/llvm-$1"
  else
    echo "$downloads/toolchain-$1"
  fi
}

# SQLite is usually built from one generated file.
unpack_sqlite() {
  unpack_source_package sqlite3 && (cd unpacked && ./configure && make sqlite3.c) >/dev/null
}

unpack_jq() {
  unpack_source_package jq && (cd unpacked && autoreconf -i &&
    ./configure --without-oniguruma --disable-maintainer-mode --disable-docs &&
    make src/builtin.inc src/version.h && sed -n 's/^DEFS = //p' Makefile >flags) &>/dev/null
}

# Only one version's libomp-dev can be installed. It is 19's, which alone has the GPU runtime.
install_toolchain() {
  if [[ $toolchain == conda ]]; then
    install_conda_toolchain "$1"
    PATH=$(llvm_prefix "$1")/bin:$PATH
    return
  fi
  install_packages cmake ninja-build g++ python3 zlib1g-dev libzstd-dev libomp-19-dev
  if is_from_debian "$1"; then
    install_packages "clang-$1" "llvm-$1-dev" "libclang-$1-dev"
  else
    install_conda_llvm "$1"
    use_system_libraries "$(llvm_prefix "$1")"
  fi
}

install_rocm_libraries() {
  if [[ $(debian_release) == 12 ]]; then
    install_packages rocm-device-libs
  else
    install_packages rocm-device-libs-17
  fi
}

install_workloads() {
  local version
  install_packages googletest nlohmann-json3-dev uftrace chromium
  install_rocm_libraries
  download lua unpack_source_package lua5.4
  for version; do
    is_from_debian "$version" || continue
    install_packages "clang-tools-$version" "lld-$version" "libclang-rt-$version-dev"
    [[ $version != 19 ]] || continue
    download "libomp$version" unpack_package "libomp-$version-dev"
    ((version < 19)) || download "liboffload$version" unpack_offloading "$version"
  done
}

# install_from_npm FOLDER PACKAGE
install_from_npm() {
  command -v npm >/dev/null || install_packages npm || return
  download "$1" npm install --loglevel=error --no-audit --no-fund --fetch-retries=0 \
    --prefix unpacked "$2"
}

install_speedscope() {
  install_from_npm speedscope speedscope@1
}

install_go() {
  if [[ -x $downloads/go/bin/go ]] || command -v go >/dev/null; then
    return
  fi
  conda_create go go-nocgo || install_packages golang-go
}

install_flamegraph() {
  install_packages libdevel-nytprof-perl
}

# Clang 19 and its libomptarget need CUDA 12, which comes from conda-forge. Clang
# looks for the folders of NVIDIA's own installer.
install_cuda12() {
  [[ ! -e $downloads/cuda12/lib64 ]] || return 0
  conda_create cuda12 cuda-{nvcc-tools,nvcc-dev_linux-64,nvvm-impl,cudart-dev,cudart-static}=12.4 \
    libcurand-dev=10.3.5 &&
    ln -sT targets/x86_64-linux/include "$downloads/cuda12/include" &&
    ln -sT targets/x86_64-linux/lib "$downloads/cuda12/lib64"
}

install_nvtx() {
  conda_create nvtx --no-deps cuda-nvtx-dev
}

# This MPICH also has the binary interface of MPI 5.
install_mpi-abi() {
  conda_create mpi5 mpich=5
}

install_libomp16() {
  [[ $(debian_release) == 12 ]] && download libomp16 unpack_package libomp5-16
}

missing_tools=()

# Each of these serves a few tests. One that cannot be had is added to `missing_tools`.
install_optional_tools() {
  local tool
  for tool in flamegraph go speedscope cuda12 nvtx mpi-abi libomp16; do
    "install_$tool" || missing_tools+=("$tool")
  done
  install_oldest_glibc || missing_tools+=(oldest-glibc new-cmake)
}

# Debian makes Open MPI the default `mpicc` and `mpirun`. This keeps the ones that were there.
install_mpi() {
  local link
  install_packages mpich libmpich-dev
  [[ ! -x /usr/bin/mpicc.openmpi ]] || return 0
  for link in mpi mpirun; do
    as_root update-alternatives --quiet --set $link "$(readlink /etc/alternatives/$link)"
  done
  install_packages openmpi-bin libopenmpi-dev
}

install_test_tools() {
  local version gcc=14 petsc=3.22
  [[ $toolchain == debian ]] || return 0
  if [[ $(debian_release) == 12 ]]; then
    gcc=12 petsc=3.18
  else
    install_packages binutils-gold
    # This release builds MPICH without those functions.
    missing_tools+=(mpich-large-f08)
  fi
  install_packages llvm-19-tools python3-psutil libgtest-dev gcc git make file dpkg-dev pkgconf \
    liblapack-dev strace gdb valgrind libgoogle-perftools-dev libboost-context-dev libboost-fiber-dev \
    libjemalloc-dev libmimalloc-dev libseccomp-dev libamdhip64-dev libtrilinos-kokkos-dev xz-utils perl \
    autoconf automake libtool meson python3-dev python3-setuptools ccache sccache \
    qemu-user binutils-aarch64-linux-gnu libc6-dev-arm64-cross "libstdc++-$gcc-dev-arm64-cross"
  for version; do
    is_from_debian "$version" || continue
    install_packages "llvm-$version-tools" "flang-$version"
    # Installing libc++ would remove the libunwind that gperftools needs.
    download "libcxx$version" unpack_package "libc++-$version-dev" "libc++abi-$version-dev"
  done
  install_mpi
  install_packages python3-mpi4py "libpetsc-real$petsc"
  install_workloads "$@"
  install_optional_tools
  download nginx unpack_source_package nginx
}

install_benchmark_tools() {
  install_packages time linux-perf clang-22 libclang-rt-22-dev redis-tools valgrind make tcl \
    autoconf automake libtool python3-dev heaptrack libasio-dev
  install_mpi
  download jq unpack_jq
  download ninja unpack_source_package ninja-build
  download yaml-cpp unpack_source_package yaml-cpp
  download redis unpack_source_package redis
  download sqlite unpack_sqlite
  install_workloads "$1"
}
