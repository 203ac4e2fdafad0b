// pthread_exit and cancellation unwind C frames that have -fexceptions, with no
// need for a C++ library.

// RUN: for flags in '%{hooks}' '%{late-hooks} -O2' '%{hooks} -O2 %{arg}guard'; do \
// RUN:   clang $flags -fexceptions %s -o %t && %{events} %t | FileCheck %s || exit 1; done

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
