// A fiber that goes on in another thread does not change the path of the thread
// that it left.

// RUN: %{scratch} && echo function:moving > early.list
// RUN: cygnet cc clang -O2 %s -o app && ./app && %{paths} | FileCheck %s
// RUN: cygnet cc clang -O2 %{arg}list=early.list %s -o app && ./app && %{paths} | FileCheck %s
// RUN: printf 'root:main\nroot:moving\n' > roots.list
// RUN: cygnet cc clang -O2 %{arg}list=roots.list %s -o app && ./app && %{paths} | FileCheck %s
// CHECK: {{^}}main;staying;afterwards 1{{$}}

#include "spin.h"
#include <pthread.h>
#include <ucontext.h>

#define UNPROBED __attribute__((noinline, no_instrument_function))

static ucontext_t Fiber, Scheduler;
static char Stack[1 << 16];

UNPROBED static void yield(void) { swapcontext(&Fiber, &Scheduler); }
UNPROBED static void *resume(void *Unused) {
  swapcontext(&Scheduler, &Fiber);
  return Unused;
}

OUT void moving(void) { yield(); }
OUT void afterwards(void) { KEEP(); }
OUT void staying(void) {
  pthread_t Other;
  pthread_create(&Other, NULL, resume, NULL);
  pthread_join(Other, NULL);
  afterwards();
}

int main(void) {
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){.ss_sp = Stack, .ss_size = sizeof(Stack)};
  Fiber.uc_link = &Scheduler;
  makecontext(&Fiber, moving, 0);
  resume(NULL);
  staying();
}
