# Part of ./dev: installs Debian's packages, and unpacks under build/downloads
# what cannot be installed.
# shellcheck shell=bash

# Prints 12 or 13 on those releases of Debian, and nothing on any other system.
debian_release() {
  sed -n 's/^PRETTY_NAME="Debian GNU.Linux \(1[23]\) .*/\1/p' /etc/os-release 2>/dev/null || true
}

can_become_root() {
  ((EUID == 0)) || [[ " $(id -nG) " == *' sudo '* ]] || sudo -n true &>/dev/null
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_package_lists() {
  [[ -n ${lists_are_fresh:-} ]] || as_root apt-get -qq update
  lists_are_fresh=yes
}

# LLVM 22 is only in Debian 12's security archive, which debootstrap does not turn on.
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
  if [[ -z $(debian_release) ]] || ! can_become_root; then
    echo "error: this needs Debian 12 or 13, and root to install ${missing[*]}." \
      "Without those, 'demo', 'build' and 'test' work if micromamba is on the PATH." >&2
    return 1
  fi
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

# apt's own user may not write to the checkout, and apt would warn of that.
as_caller=-oAPT::Sandbox::User=root

unpack_package() {
  local file
  apt-get -qq "$as_caller" download "$@" || return
  for file in ./*.deb; do dpkg -x "$file" unpacked || return; done
}

# That version's libomp cannot be installed either, so its libomptarget gets 19's.
unpack_offloading() {
  apt-get -qq "$as_caller" download "liboffload-$1" && dpkg -x ./*.deb package &&
    mv "package/usr/lib/llvm-$1/lib" unpacked &&
    ln -s "libomptarget.so.$1.1" unpacked/lib/libomptarget.so &&
    ln -s /usr/lib/llvm-19/lib/libomp.so unpacked/lib
}

# Fetching a source package needs deb-src lines. They go into a private copy of apt's
# sources, so that the machine's own stay as they are.
unpack_source_package() {
  local file private=(-qq "$as_caller" -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/sources"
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
