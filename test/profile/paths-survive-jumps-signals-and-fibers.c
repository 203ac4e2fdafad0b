// Paths stay right through longjmp, signal handlers and swapcontext, and counts
// stay exact while signals interrupt the probes themselves. Only optimised
// probes are also exact when the handler makes the same call.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// DEFINE: %{flags} =
// DEFINE: %{busy-calls} = 3000000
// DEFINE: %{check} = cygnet cc clang %{flags} %s -o app && ./app > out.txt && read ticks < out.txt && \
// DEFINE:   %{paths} run.cygprof | sort | FileCheck %s --match-full-lines && \
// DEFINE:   %{figures} run.cygprof "count('tick') == $ticks" "count('busy') == %{busy-calls}"
// REDEFINE: %{flags} = -O0
// RUN: %{check}

// The handler now counts on the very edge that it interrupts.
// REDEFINE: %{flags} = -O2 -DSHARES_EDGE
// REDEFINE: %{busy-calls} = 3000000 + $ticks
// RUN: %{check}

// CHECK: main;fibers;after 3
// CHECK: main;fibers;fiber;after 3
// CHECK: main;jumps;after 6
// CHECK: main;jumps;dive 30
// CHECK: main;jumps;escape 3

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

OUT void busy(void) { KEEP(); }
OUT void tick(void) { ++Ticks; }
/// It has no probe, so its calls hang on the path that it interrupted.
__attribute__((no_instrument_function)) void onAlarm(int Signal) {
  tick();
#ifdef SHARES_EDGE
  busy();
#endif
}

int main(void) {
  signal(SIGUSR1, escape);
  jumps(), jumps(), jumps();
  fibers();
  signal(SIGALRM, onAlarm);
  raise(SIGALRM);
  ualarm(50, 50);
  for (int I = 0; I < 3000000; ++I)
    busy();
  signal(SIGALRM, SIG_IGN);
  printf("%d\n", Ticks);
}
