# Part of ./dev: installs Debian's packages, and unpacks under build/downloads
# what cannot be installed.
# shellcheck shell=bash

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_package_lists() {
  [[ -n ${lists_are_fresh:-} ]] || as_root apt-get -qq update
  lists_are_fresh=yes
}

# LLVM 22 is only in Debian's security archive, which debootstrap does not turn on.
add_security_archive() {
  local mirror file=/etc/apt/sources.list.d/bookworm-security.list
  ! apt-cache show clang-22 &>/dev/null || return 0
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | head -1)
  [[ -n $mirror && ! -e $file ]] || return 0
  echo "Adding $file, for LLVM 22"
  echo "deb ${mirror%/}-security bookworm-security main" | as_root tee "$file" >/dev/null
  as_root apt-get -qq update
}

install_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  update_package_lists
  [[ ${missing[*]} != *-22* ]] || add_security_archive
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# download NAME COMMAND...: runs COMMAND in a scratch folder, where it must fill the
# folder `unpacked`. That becomes build/downloads/NAME only if COMMAND succeeds.
download() {
  local folder=${downloads:?}/$1
  [[ ! -d $folder ]] || return 0
  echo "Downloading $1"
  update_package_lists
  rm -rf "$folder.part"
  mkdir -p "$folder.part/unpacked"
  (cd "$folder.part" && "${@:2}") || return
  mv "$folder.part/unpacked" "$folder"
  rm -rf "$folder.part"
}

unpack_package() {
  local file
  apt-get -qq download "$@" || return
  for file in ./*.deb; do dpkg -x "$file" unpacked || return; done
}

# That version's libomp cannot be installed either, so its libomptarget gets 19's.
unpack_offloading() {
  apt-get -qq download "liboffload-$1" && dpkg -x ./*.deb package &&
    mv "package/usr/lib/llvm-$1/lib" unpacked &&
    ln -s "libomptarget.so.$1.1" unpacked/lib/libomptarget.so &&
    ln -s /usr/lib/llvm-19/lib/libomp.so unpacked/lib
}

# Fetching a source package needs deb-src lines. They go into a private copy of apt's
# sources, so that the machine's own stay as they are.
unpack_source_package() {
  local file private=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/sources"
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
  mkdir -p sources lists/partial cache/archives/partial
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ ! -f $file ]] ||
      sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" \
        >"sources/${file##*/}"
  done
  apt-get "${private[@]}" update
  apt-get "${private[@]}" source --download-only "$1"
  tar -xf ./*.orig.tar.?z -C unpacked --strip-components=1 --no-same-owner
}

# SQLite is usually built from one generated file.
unpack_sqlite() {
  unpack_source_package sqlite3 && (cd unpacked && ./configure && make sqlite3.c) >/dev/null
}

# Debian 12 has LLVM 19 and 22. Other versions come from conda-forge.
is_from_debian() {
  [[ $1 == 19 || $1 == 22 ]]
}

llvm_prefix() {
  if is_from_debian "$1"; then echo "/usr/lib/llvm-$1"; else echo "$downloads/llvm-$1"; fi
}

# A conda environment cannot be moved, so it is made in place.
conda_create() {
  micromamba create -qy -p "$downloads/$1" --override-channels -c conda-forge "${@:2}" || {
    rm -rf "${downloads:?}/$1"
    return 1
  }
}

# conda's Clang brings its own libc and libstdc++, but the tests use Debian's libraries.
# The config files are links into conda's cache, so they are replaced and not edited.
use_system_libraries() {
  rm -f "$1"/bin/*.cfg
  printf '%s\n' "--target=$(uname -m)-pc-linux-gnu" --sysroot=/ --gcc-toolchain=/usr \
    '-idirafter <CFGDIR>/../include' >"$1/bin/$(uname -m)-conda-linux-gnu.cfg"
}

install_conda_llvm() {
  local package packages=()
  [[ ! -x $(llvm_prefix "$1")/bin/clang ]] || return 0
  command -v micromamba >/dev/null || {
    echo "error: LLVM $1 comes from conda-forge; put micromamba on the PATH" >&2
    return 1
  }
  for package in clangdev clangxx llvmdev lld compiler-rt llvm-openmp; do
    packages+=("$package=$1")
  done
  echo "Installing LLVM $1 from conda-forge"
  conda_create "llvm-$1" "${packages[@]}" zlib zstd
}

# Only one version's libomp-dev can be installed. It is 19's, which alone has the GPU runtime.
install_toolchain() {
  install_packages cmake ninja-build g++ python3 zlib1g-dev libzstd-dev libomp-19-dev
  if is_from_debian "$1"; then
    install_packages "clang-$1" "llvm-$1-dev" "libclang-$1-dev"
  else
    install_conda_llvm "$1"
    use_system_libraries "$(llvm_prefix "$1")"
  fi
}

install_workloads() {
  local version
  install_packages googletest nlohmann-json3-dev rocm-device-libs uftrace chromium
  download lua unpack_source_package lua5.4
  for version; do
    is_from_debian "$version" || continue
    install_packages "clang-tools-$version" "lld-$version" "libclang-rt-$version-dev"
    [[ $version != 19 ]] || continue
    download "libomp$version" unpack_package "libomp-$version-dev"
    download "liboffload$version" unpack_offloading "$version"
  done
}

install_speedscope() {
  command -v npm >/dev/null || install_packages npm || return
  download speedscope npm install --loglevel=error --no-audit --no-fund --fetch-retries=0 \
    --prefix unpacked speedscope@1
}

install_go() {
  if [[ -x $downloads/go/bin/go ]] || command -v go >/dev/null; then
    return
  fi
  { command -v micromamba >/dev/null && conda_create go go-nocgo; } || install_packages golang-go
}

install_flamegraph() {
  install_packages libdevel-nytprof-perl
}

# Clang 19 and its libomptarget need CUDA 12, which comes from conda-forge. Clang
# looks for the folders of NVIDIA's own installer.
install_cuda12() {
  [[ ! -e $downloads/cuda12/lib64 ]] || return 0
  command -v micromamba >/dev/null || return
  echo "Installing CUDA 12's tools from conda-forge"
  conda_create cuda12 cuda-{nvcc-tools,nvcc-dev_linux-64,nvvm-impl,cudart-dev,cudart-static}=12.4 \
    libcurand-dev=10.3.5 &&
    ln -sT targets/x86_64-linux/include "$downloads/cuda12/include" &&
    ln -sT targets/x86_64-linux/lib "$downloads/cuda12/lib64"
}

# Each of these serves a few tests. One that cannot be had is added to `missing_tools`.
install_optional_tools() {
  local tool
  missing_tools=()
  for tool in flamegraph go speedscope cuda12; do
    "install_$tool" || missing_tools+=("$tool")
  done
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
  local version
  install_packages llvm-19-tools python3-psutil libgtest-dev gcc git make file dpkg-dev pkgconf \
    liblapack-dev strace gdb valgrind libgoogle-perftools-dev libboost-context-dev libboost-fiber-dev \
    libseccomp-dev libamdhip64-dev xz-utils perl \
    autoconf automake libtool meson python3-dev python3-setuptools ccache sccache \
    qemu-user binutils-aarch64-linux-gnu libc6-dev-arm64-cross libstdc++-12-dev-arm64-cross
  for version; do
    is_from_debian "$version" || continue
    install_packages "llvm-$version-tools" "flang-$version"
    # Installing libc++ would remove the libunwind that gperftools needs.
    download "libcxx$version" unpack_package "libc++-$version-dev" "libc++abi-$version-dev"
  done
  install_mpi
  install_workloads "$@"
  install_optional_tools
  download nginx unpack_source_package nginx
  download libomp16 unpack_package libomp5-16
}

install_benchmark_tools() {
  install_packages time linux-perf clang-22 libclang-rt-22-dev redis-tools valgrind make tcl
  install_mpi
  download redis unpack_source_package redis
  download sqlite unpack_sqlite
  install_workloads "$1"
}
