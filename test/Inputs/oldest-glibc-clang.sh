#!/usr/bin/env bash
# Stands in for clang and clang++, and builds programs that run on the glibc of conda-forge's
# sysroot: they name its loader, and find all libraries there.
set -euo pipefail
sysroot=${OLDEST_GLIBC:?}/$HOSTTYPE-conda-linux-gnu/sysroot
gcc=("$OLDEST_GLIBC"/lib/gcc/*/*)
resources=("$OLDEST_GLIBC"/lib/clang/*)
flags=(--target="$HOSTTYPE-conda-linux-gnu" --sysroot="$sysroot" --gcc-install-dir="${gcc[0]}"
  -resource-dir "${resources[0]}" -L"$OLDEST_GLIBC/lib" -idirafter "$OLDEST_GLIBC/include")
[[ " $* " =~ \ -(static|static-pie|shared|r|c|S|E)\  ]] ||
  flags+=(--dyld-prefix="$sysroot" "-Wl,--disable-new-dtags,-rpath,$sysroot/lib64:$OLDEST_GLIBC/lib")
exec "${LLVM_TOOLS:?}/${0##*/}" --start-no-unused-arguments "${flags[@]}" --end-no-unused-arguments "$@"
