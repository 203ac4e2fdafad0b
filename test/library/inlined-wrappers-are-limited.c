// A function has the wrappers of at most 32 calls of locks inlined.

// RUN: cygnet cc clang -O2 -S -emit-llvm %s -o - | FileCheck %s

#include <pthread.h>

#define TWICE(Code) Code Code
#define TIMES_32(Code) TWICE(TWICE(TWICE(TWICE(TWICE(Code)))))

int more(void);
pthread_mutex_t Lock;

// CHECK-LABEL: define {{.*}} @within(
// CHECK-NOT: @__cygnet_call
void within(void) {
  do {
    TIMES_32(pthread_mutex_lock(&Lock);)
  } while (more());
}

// CHECK-LABEL: define {{.*}} @beyond(
// CHECK-COUNT-33: @__cygnet_call_pthread_mutex_lock
void beyond(void) {
  do {
    TIMES_32(pthread_mutex_lock(&Lock);)
    pthread_mutex_lock(&Lock);
  } while (more());
}
