#!/bin/sh
# Compiles with the given flags and prints the functions that got hooks.
clang "$@" -c -o /dev/null -Rpass=cygnet -fno-caret-diagnostics 2>&1 |
  sed -n "s/.*remark: '\(.*\)' gets hooks.*/\1/p; /warning:\|error:/p" |
  LC_ALL=C sort | paste -s -d ' ' | sed 's/^/selected: /; s/$/./'
