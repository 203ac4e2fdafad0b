// Work of a known size, which does not depend on the machine's load.
#include "spin.h"
#include <stdio.h>
#include <stdlib.h>

#define INLINE                                                                 \
  __attribute__((always_inline, no_instrument_function)) static inline

/// Each step waits for the one before, so equal counts take equal times.
INLINE void steps(long Count) {
  for (unsigned long Value = 1; Count--;) {
    Value *= Value;
    __asm__ volatile("" : "+r"(Value));
  }
}

INLINE double cpuMs(void) {
  struct timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return Now.tv_sec * 1e3 + Now.tv_nsec / 1e6;
}

/// Uses this much CPU time in the calling function.
INLINE void burnMs(double Duration) {
  for (double End = cpuMs() + Duration; cpuMs() < End;)
    steps(200000);
}

#define REQUIRE(Condition)                                                     \
  ((Condition)                                                                 \
       ? (void)0                                                               \
       : (fprintf(stderr, "line %d: %s\n", __LINE__, #Condition), exit(1)))
