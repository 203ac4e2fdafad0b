// A function has the wrappers of at most 32 allocator calls inlined.

// RUN: cygnet cc clang -O2 -S -emit-llvm %s -o - | FileCheck %s

#include <stdlib.h>

#define TWICE(Code) Code Code
#define TIMES_32(Code) TWICE(TWICE(TWICE(TWICE(TWICE(Code)))))

int more(void);
void *volatile Block;

// CHECK-LABEL: define {{.*}} @within(
// CHECK-NOT: @__cygnet_call
void within(void) {
  do {
    TIMES_32(free(Block);)
  } while (more());
}

// CHECK-LABEL: define {{.*}} @beyond(
// CHECK-COUNT-33: @__cygnet_call_free
void beyond(void) {
  do {
    TIMES_32(free(Block);)
    free(Block);
  } while (more());
}
