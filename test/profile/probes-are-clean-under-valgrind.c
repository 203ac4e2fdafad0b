// A function without a frame keeps values in its red zone while its probe calls
// the runtime. memcheck still takes them for defined, and finds no error in
// the runtime, in any thread. callgrind runs too.

// REQUIRES: valgrind, native
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run
// RUN: cygnet cc clang -O2 %s -o app
// RUN: valgrind --error-exitcode=1 ./app | grep -x 7
// RUN: %{paths} run | grep -x 'main;product 1'
// RUN: valgrind --tool=callgrind ./app | grep -x 7

#include "spin.h"
#include <pthread.h>
#include <stdio.h>

volatile double Two = 2, Three = 3;

OUT double product(double Left, double Right) { return Left * Right + 1; }

OUT void *work(void *Unused) {
  volatile char Frame[10000];
  Frame[0] = 0;
  SPIN_MS(100);
  return product(Two, Frame[0]) == 1 ? Unused : NULL;
}

int main(void) {
  pthread_t Other;
  pthread_create(&Other, NULL, work, NULL);
  work(NULL);
  pthread_join(Other, NULL);
  printf("%g\n", product(Two, Three));
}
