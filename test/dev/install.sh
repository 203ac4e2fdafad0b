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

install_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  update_package_lists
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
  (cd "$folder.part" && "${@:2}")
  mv "$folder.part/unpacked" "$folder"
  rm -rf "$folder.part"
}

unpack_package() {
  apt-get -qq download "$1" && dpkg -x ./*.deb unpacked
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
  tar -xf ./*.orig.tar.gz -C unpacked --strip-components=1 --no-same-owner
}

# Only one version's libomp-dev can be installed. It is 19's, which alone has the GPU runtime.
install_toolchain() {
  install_packages cmake ninja-build g++ python3 libprotozero-dev zlib1g-dev libzstd-dev \
    "clang-$1" "llvm-$1-dev" "libclang-$1-dev" libomp-19-dev
}

install_workloads() {
  local version
  install_packages googletest nlohmann-json3-dev rocm-device-libs uftrace chromium
  download lua unpack_source_package lua5.4
  for version; do
    install_packages "clang-tools-$version" "lld-$version" "libclang-rt-$version-dev"
    [[ $version == 19 ]] || download "libomp$version" unpack_package "libomp-$version-dev"
  done
}

install_viewers() {
  install_packages libdevel-nytprof-perl
  command -v npm >/dev/null || install_packages npm
  download speedscope npm install --silent --prefix unpacked speedscope@1
  if [[ -x $downloads/go/bin/go ]]; then
    return
  elif command -v micromamba >/dev/null; then
    # A conda environment cannot be moved, so it is made in place.
    micromamba create -qy -p "$downloads/go" -c conda-forge go-nocgo
  else
    install_packages golang-go
  fi
}

install_test_tools() {
  local version
  install_packages llvm-19-tools python3-psutil libgtest-dev gcc git make file dpkg-dev \
    mpich libmpich-dev strace gdb libgoogle-perftools-dev
  for version; do
    install_packages "llvm-$version-tools" "flang-$version"
  done
  install_workloads "$@"
  install_viewers
  download libomp16 unpack_package libomp5-16
}

install_benchmark_tools() {
  install_packages time linux-perf clang-22 libclang-rt-22-dev redis-tools
  download redis unpack_source_package redis
  install_workloads "$1"
}
