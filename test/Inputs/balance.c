// Hooks for runs that are too long to trace. They abort if an exit does not
// match its enter, and print the totals when the program ends. A test must also
// check that the totals are not 0, which an uninstrumented program gives.
#include <stdio.h>
#include <stdlib.h>

static __thread void *OpenFrames[1 << 16];
static __thread int Depth;
static long Enters, Exits;

void __cyg_profile_func_enter(void *Function, void *Site) {
  __atomic_fetch_add(&Enters, 1, __ATOMIC_RELAXED);
  OpenFrames[Depth++] = Function;
}

void __cyg_profile_func_exit(void *Function, void *Site) {
  __atomic_fetch_add(&Exits, 1, __ATOMIC_RELAXED);
  if (!Depth || OpenFrames[--Depth] != Function)
    abort();
}

__attribute__((destructor)) static void report(void) {
  printf("enters=%ld exits=%ld\n", Enters, Exits);
}
