// Paths stay right through longjmp, signal handlers and swapcontext, and counts
// stay exact while signals interrupt the probes themselves.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: for level in -O0 -O2; do clang %{profile} $level %s -o app && ./app > out.txt && \
// RUN:   %{paths} run.cygprof | sort >> out.txt && cygnet report --flat run.cygprof >> out.txt && \
// RUN:   FileCheck %s < out.txt || exit 1; done

// CHECK: ticks=[[#TICKS:]]
// CHECK: {{^}}main;fibers;after 3
// CHECK: {{^}}main;fibers;fiber;after 3
// CHECK: {{^}}main;jumps;after 6
// CHECK: {{^}}main;jumps;dive 30
// CHECK: {{^}}main;jumps;escape 3
// CHECK-DAG: {{^ *}}[[#TICKS]] {{.*}} tick{{( |$)}}
// CHECK-DAG: {{^ *}}3000000 {{.*}} busy{{( |$)}}

#include "spin.h"
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>
#include <unistd.h>

static sigjmp_buf Back;
static ucontext_t Main, Fiber;
static volatile int Ticks;

OUT void after(void) { KEEP(); }
OUT void dive(int Depth) {
  if (!Depth)
    siglongjmp(Back, 1);
  dive(Depth - 1);
  KEEP();
}
OUT void escape(int Signal) { siglongjmp(Back, 1); }
OUT void jumps(void) {
  if (!sigsetjmp(Back, 1))
    dive(9);
  after();
  if (!sigsetjmp(Back, 1))
    raise(SIGUSR1);
  after();
}

OUT void fiber(void) {
  for (;;) {
    after();
    swapcontext(&Fiber, &Main);
  }
}
OUT void fibers(void) {
  static char Stack[1 << 16];
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){Stack, 0, sizeof Stack};
  makecontext(&Fiber, fiber, 0);
  for (int I = 0; I < 3; ++I) {
    swapcontext(&Main, &Fiber);
    after();
  }
}

OUT void tick(int Signal) { ++Ticks; }
OUT void busy(void) { KEEP(); }

int main(void) {
  signal(SIGUSR1, escape);
  jumps(), jumps(), jumps();
  fibers();
  signal(SIGALRM, tick);
  raise(SIGALRM);
  ualarm(50, 50);
  for (int I = 0; I < 3000000; ++I)
    busy();
  signal(SIGALRM, SIG_IGN);
  printf("ticks=%d\n", Ticks);
}
