//===- tiny-main.c - tiny CALLS THREADS: prints the ns per call -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "stopwatch.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

void callTiny(long Count);

static long Calls;

static void *measure(void *Result) {
  *(double *)Result = nanosecondsPerStep(callTiny, Calls);
  return NULL;
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  Calls = atol(Argv[1]);
  int TwoThreads = atoi(Argv[2]) == 2;
  double Mine = 0, Others = 0;
  pthread_t Other;
  if (TwoThreads && pthread_create(&Other, NULL, measure, &Others))
    return 1;
  measure(&Mine);
  if (TwoThreads)
    pthread_join(Other, NULL);
  printf("%f\n", TwoThreads ? (Mine + Others) / 2 : Mine);
}
