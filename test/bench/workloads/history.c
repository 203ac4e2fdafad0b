//===- history.c - history threads|entries|clock THREADS AMOUNT -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// `threads` has some threads work and sleep by turns for AMOUNT milliseconds.
// The others print the nanoseconds of a call of `serve`, and of two readings of
// the processor's clock.
//===----------------------------------------------------------------------===//

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static double EndNs;

static double nowNs(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return (double)Now.tv_sec * 1e9 + (double)Now.tv_nsec;
}

__attribute__((noinline)) void serve(void) { __asm__ volatile(""); }

static void *work(void *Unused) {
  while (nowNs() < EndNs) {
    for (int I = 0; I < 1000000; ++I)
      serve();
    usleep(1000);
  }
  return Unused;
}

static void runThreads(int Count, long Ms) {
  pthread_t Threads[Count];
  EndNs = nowNs() + (double)Ms * 1e6;
  for (int I = 0; I < Count; ++I)
    pthread_create(&Threads[I], NULL, work, NULL);
  for (int I = 0; I < Count; ++I)
    pthread_join(Threads[I], NULL);
}

int main(int Argc, char **Argv) {
  if (Argc != 4)
    return 2;
  long Amount = atol(Argv[3]);
  double StartNs = nowNs();
  if (!strcmp(Argv[1], "threads"))
    runThreads(atoi(Argv[2]), Amount);
  else if (!strcmp(Argv[1], "entries"))
    for (long I = 0; I < Amount; ++I)
      serve();
  else
    for (long I = 0; I < 2 * Amount; ++I)
      __asm__ volatile("" : : "r"(__builtin_readcyclecounter()));
  printf("%f\n", (nowNs() - StartNs) / (double)Amount);
}
