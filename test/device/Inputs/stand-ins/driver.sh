#!/bin/sh
# driver.sh CUDA LIBOMPTARGET: builds driver.cpp as ./libcuda.so, with CUDA's headers.
set -eu
grep -aoE '\bcu[A-Z][A-Za-z0-9_]+' "$2" | sort -u |
  sed 's/.*/__attribute__((weak)) int &(void) { return 0; }/' > others.c
clang -c -fPIC others.c
clang++ -std=c++17 -shared -fPIC -isystem "$1/include" "$(dirname "$0")/driver.cpp" others.o -o libcuda.so
