//===- stopwatch.h - Times a loop from the inside -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_BENCH_STOPWATCH_H
#define CYGNET_BENCH_STOPWATCH_H

#include <math.h>
#include <time.h>

static inline double threadNanoseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return (double)Now.tv_sec * 1e9 + (double)Now.tv_nsec;
}

/// The least time for one of \p Count steps, over ten runs of \p Loop.
static inline double nanosecondsPerStep(void (*Loop)(long), long Count) {
  double Least = INFINITY;
  for (int Round = 0; Round < 10; ++Round) {
    double Start = threadNanoseconds();
    Loop(Count);
    double Taken = threadNanoseconds() - Start;
    Least = Taken < Least ? Taken : Least;
  }
  return Least / (double)Count;
}

#endif // CYGNET_BENCH_STOPWATCH_H
