// pthread_exit and cancellation unwind C frames that have -fexceptions, with no
// need for a C++ library.

// DEFINE: %{compile} = clang -pthread -fexceptions %s -o %t
// DEFINE: %{check} = %{events} %t | FileCheck %s
// RUN: %{compile} %{hooks} && %{check}
// RUN: %{compile} %{late-hooks} -O2 && %{check}
// RUN: %{compile} %{hooks} -O2 %{arg}guard && %{check}

// CHECK: events: leaver(leave){{$}}
// CHECK: events: waiter(waitForever){{$}}

#include "trace.h"
#include <pthread.h>

OUT void leave(void) { pthread_exit(0); }
OUT void waitForever(void) {
  for (;;)
    pause();
}
void *leaver(void *Unused) { return leave(), Unused; }
void *waiter(void *Unused) { return waitForever(), Unused; }

int main(void) {
  pthread_t Thread;
  pthread_create(&Thread, 0, leaver, 0);
  pthread_join(Thread, 0);
  pthread_create(&Thread, 0, waiter, 0);
  pthread_cancel(Thread);
  pthread_join(Thread, 0);
}
