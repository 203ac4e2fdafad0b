// Spends wall-clock time in the calling function, whatever the machine's load.
#include <time.h>

#define OUT __attribute__((noinline))
#define KEEP() ({ __asm__ volatile("" ::: "memory"); })

__attribute__((always_inline, no_instrument_function)) static inline double
nowMs(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * 1e3 + Now.tv_nsec / 1e6;
}

#define SPIN_MS(Duration)                                                      \
  for (double End = nowMs() + (Duration); nowMs() < End;)                      \
  KEEP()
