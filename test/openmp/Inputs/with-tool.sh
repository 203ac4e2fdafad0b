#!/bin/sh
# Runs locks.c beside tool.c in each of the three ways to attach a tool. The
# arguments are the compiler's flags.
set -e
here=$(dirname "$0")
export CYGNET_PROFILE_FILE=run.cygprof
check() {
  "$@" | grep 'tool: workers=2 lock=2 test_lock=12 nest_lock=2 test_nest_lock=5'
  cygnet report --locks run.cygprof | FileCheck "$here/lock-counts.txt"
}
clang "$@" "$here/locks.c" -o app
clang "$@" "$here/locks.c" tool.o -o linked
check env OMP_TOOL_LIBRARIES=./libtool.so ./app
check env LD_PRELOAD=./libtool.so ./app
check ./linked
