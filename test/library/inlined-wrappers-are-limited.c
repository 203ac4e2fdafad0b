// A function has the wrappers of at most 32 allocator calls inlined, and those
// of as many MPI messages besides.

// RUN: cygnet cc clang -O2 -S -emit-llvm %s -o - | FileCheck %s

#include <stdlib.h>

#define TWICE(Code) Code Code
#define TIMES_32(Code) TWICE(TWICE(TWICE(TWICE(TWICE(Code)))))

int MPI_Start(int *);
void *volatile Block;

// CHECK-LABEL: define {{.*}} @within(
// CHECK-NOT: @__cygnet_call
void within(int *Request) {
  do {
    TIMES_32(free(Block);)
  } while (MPI_Start(Request));
}

// CHECK-LABEL: define {{.*}} @beyond(
// CHECK-COUNT-33: @__cygnet_call_free
// CHECK: call {{.*}} @MPI_Start(
void beyond(int *Request) {
  do {
    TIMES_32(free(Block);)
    free(Block);
  } while (MPI_Start(Request));
}
