// Hooks for long runs: each exit must match its enter. Prints totals at exit.
#include <stdio.h>
#include <stdlib.h>

static __thread void *Open[1 << 16];
static __thread int Depth;
static long Enters, Exits;

void __cyg_profile_func_enter(void *Function, void *Site) {
  __atomic_fetch_add(&Enters, 1, __ATOMIC_RELAXED);
  Open[Depth++] = Function;
}

void __cyg_profile_func_exit(void *Function, void *Site) {
  __atomic_fetch_add(&Exits, 1, __ATOMIC_RELAXED);
  if (!Depth || Open[--Depth] != Function)
    abort();
}

__attribute__((destructor)) static void report(void) {
  printf("enters=%ld exits=%ld\n", Enters, Exits);
}
