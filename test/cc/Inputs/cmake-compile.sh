#!/usr/bin/env bash
# cmake-compile.sh FOLDER CMAKE-ARGUMENT...: makes app.o with the project beside this script. Only
# the first run configures, so later ones show whether the build notices changes by itself.
set -euo pipefail
if [[ ! -d $1 ]]; then
  cp "$(dirname "$0")/CMakeLists.txt" .
  CC=clang cmake -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" -B "$@"
fi
object=$1/CMakeFiles/app.dir/app.c.o
rm -f "$object"
cmake --build "$1"
cp "$object" app.o
