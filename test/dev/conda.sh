# Part of ./dev: installs programs from conda-forge under build/downloads.
# shellcheck shell=bash

has_micromamba() {
  command -v micromamba >/dev/null
}

# conda_create NAME PACKAGE...: a conda environment cannot be moved, so it is made in place.
conda_create() {
  local folder=${downloads:?}/$1
  [[ ! -e $folder/conda-meta/complete ]] || return 0
  has_micromamba || return
  echo "Installing $1 from conda-forge"
  rm -rf "$folder"
  micromamba create -qy -p "$folder" --override-channels -c conda-forge "${@:2}" &&
    touch "$folder/conda-meta/complete"
}

# install_conda_llvm VERSION PACKAGE...
install_conda_llvm() {
  conda_create "$(basename "$(llvm_prefix "$1")")" \
    {clangdev,clangxx,llvmdev,lld,compiler-rt,llvm-openmp}="$1" zlib zstd "${@:2}" && return
  if has_micromamba; then
    echo "error: conda-forge's LLVM $1 could not be installed; CYGNET_LLVM names other versions" >&2
  else
    echo "error: on this system, LLVM $1 comes from conda-forge; put micromamba on the PATH." \
      "docs/installing.md says how." >&2
  fi
  return 1
}

# This is all that the build and most tests need, with no compiler or Python on the machine.
# What it builds runs on any system with the oldest glibc that Cygnet supports.
install_conda_toolchain() {
  install_conda_llvm "$1" "$oldest_sysroot" cmake ninja make python psutil lit gtest || return
  # Programs must find this libstdc++ and libomp. Only a later Clang's own config files say so.
  local file
  for file in "$(llvm_prefix "$1")/bin/$(uname -m)"-conda-linux-gnu-{clang,clang++}.cfg; do
    [[ -e $file ]] || printf '%s\n' "--sysroot=<CFGDIR>/../$(uname -m)-conda-linux-gnu/sysroot" \
      '-Wl,-rpath,<CFGDIR>/../lib' >"$file"
  done
}

# conda's Clang brings its own libc and libstdc++, but on Debian the tests use Debian's libraries.
# The config files are links into conda's cache, so they are replaced and not edited.
use_system_libraries() {
  rm -f "$1"/bin/*.cfg
  printf '%s\n' "--target=$(uname -m)-pc-linux-gnu" --sysroot=/ --gcc-toolchain=/usr \
    '-idirafter <CFGDIR>/../include' >"$1/bin/$(uname -m)-conda-linux-gnu.cfg"
}

conda_platform=linux-$(uname -m | sed s/x86_64/64/)
oldest_sysroot=sysroot_$conda_platform=2.28

# The newest GCC and CMake, with the oldest glibc, and those of LLVM's libraries that run on it.
install_oldest_glibc() {
  conda_create oldest-glibc "gxx_impl_$conda_platform" "$oldest_sysroot" cmake \
    {compiler-rt,llvm-openmp}=19
}
