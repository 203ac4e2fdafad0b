// A function without a frame keeps values in its red zone while its probe calls
// the runtime. memcheck still takes them for defined, and callgrind runs.

// REQUIRES: valgrind, native
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run CYGNET_TIME=off
// RUN: clang %{profile} -O2 %s -o app
// RUN: valgrind --error-exitcode=1 ./app | grep -x 7
// RUN: %{paths} run | grep -x 'main;product 1'
// RUN: valgrind --tool=callgrind ./app | grep -x 7

#include "spin.h"
#include <stdio.h>

volatile double Two = 2, Three = 3;

OUT double product(double Left, double Right) { return Left * Right + 1; }

int main(void) { printf("%g\n", product(Two, Three)); }
