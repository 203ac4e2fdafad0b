#!/bin/sh
# bare-tree.sh FOLDER: gives FOLDER a shell, the tools that check.sh uses, and the system's C and C++
# libraries. That is all that a GPU's machine is taken to have.
set -eu
mkdir -p "$1/bin" "$1/tmp"
for tool in sh awk dirname grep tee tr; do
  cp -L "$(command -v $tool)" "$1/bin"
done
{ ldd "$1"/bin/* && ldd "$(command -v clang)" | grep -E '/lib(c|m|gcc_s|stdc\+\+)\.so'; } |
  grep -oE '\s/\S+' | sort -u | xargs cp -L --parents -t "$1"
