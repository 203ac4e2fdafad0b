//===- server-calls.c - server-calls WHAT DEPTH COUNT ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// It makes about 10 to the power of DEPTH paths. Then it prints the wall-clock
// nanoseconds for one of COUNT steps: `fork`, `switch`, `seteuid` or `fiber`.
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

__attribute__((weak)) void cygnet_start(void);
__attribute__((weak)) void cygnet_stop(void);

#define OUT __attribute__((noinline))
#define TEN(Each)                                                              \
  Each(0) Each(1) Each(2) Each(3) Each(4) Each(5) Each(6) Each(7) Each(8)      \
      Each(9)
#define DECLARE(Number) OUT static void branch##Number(int Depth);
#define CALL(Number) branch##Number(Depth - 1);
#define DEFINE(Number)                                                         \
  static void branch##Number(int Depth) {                                      \
    callAll(Depth);                                                            \
    __asm__ volatile("# " #Number);                                            \
  }

TEN(DECLARE)
__attribute__((always_inline)) static inline void callAll(int Depth) {
  if (Depth) {
    TEN(CALL)
  }
}
TEN(DEFINE)

OUT static void tiny(void) { __asm__ volatile(""); }
OUT static void *idle(void *Unused) { return Unused; }

static long Steps;
static void callOnFiber(void) {
  for (long Step = 0; Step < Steps; ++Step)
    tiny();
}

static void runFiber(void) {
  static char Stack[1 << 16];
  ucontext_t Host, Fiber;
  pthread_t Other;
  pthread_create(&Other, NULL, idle, NULL);
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){.ss_sp = Stack, .ss_size = sizeof(Stack)};
  Fiber.uc_link = &Host;
  makecontext(&Fiber, callOnFiber, 0);
  swapcontext(&Host, &Fiber);
}

static void step(const char *What) {
  if (!strcmp(What, "fork") && !fork())
    _exit(execl("/bin/true", "true", NULL));
  if (!strcmp(What, "fork"))
    wait(NULL);
  if (!strcmp(What, "switch") && cygnet_start)
    cygnet_start(), tiny(), cygnet_stop();
  if (!strcmp(What, "seteuid") && seteuid(geteuid()))
    abort();
}

static double wallNanoseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return (double)Now.tv_sec * 1e9 + (double)Now.tv_nsec;
}

int main(int Count, char **Words) {
  if (Count != 4)
    return 2;
  Steps = atol(Words[3]);
  for (int Round = 0; Round < 2; ++Round)
    callAll(atoi(Words[2]));
  // The first steps close the idle edges, or make the held file.
  for (int Step = 0; Step < 3; ++Step)
    step(Words[1]);
  double Start = wallNanoseconds();
  if (!strcmp(Words[1], "fiber"))
    runFiber();
  else
    for (long Step = 0; Step < Steps; ++Step)
      step(Words[1]);
  printf("%f\n", (wallNanoseconds() - Start) / (double)Steps);
}
