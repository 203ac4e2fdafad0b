// It serves COUNT quick requests, of which the one at SLOW waits 50 ms for a
// lock. It prints the median, the 99th percentile and the maximum, by its own
// clock.
#include "spin.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t Table = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t Held;
static double Durations[100000];

static double nowNs(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * 1e9 + Now.tv_nsec;
}

OUT void lookup(void) {
  pthread_mutex_lock(&Table);
  pthread_mutex_unlock(&Table);
}

OUT void serve(int Steps) {
  lookup();
  while (Steps--)
    KEEP();
}

OUT void *rebuild(void *Unused) {
  pthread_mutex_lock(&Table);
  pthread_barrier_wait(&Held);
  usleep(50000);
  pthread_mutex_unlock(&Table);
  return Unused;
}

static int compare(const void *Left, const void *Right) {
  return (*(const double *)Left > *(const double *)Right) -
         (*(const double *)Left < *(const double *)Right);
}

int main(int Words, char **Arguments) {
  int Count = atoi(Arguments[1]), Slow = atoi(Arguments[2]);
  pthread_t Rebuilder;
  pthread_barrier_init(&Held, NULL, 2);
  for (int I = 0; I < Count; ++I) {
    if (I == Slow) {
      pthread_create(&Rebuilder, NULL, rebuild, NULL);
      pthread_barrier_wait(&Held);
    }
    double Start = nowNs();
    serve(I % 40 ? 200000 : 2000000);
    Durations[I] = nowNs() - Start;
  }
  qsort(Durations, Count, sizeof(double), compare);
  printf("%.0f %.0f %.0f\n", Durations[Count / 2],
         Durations[Count * 99 / 100 - 1], Durations[Count - 1]);
}
