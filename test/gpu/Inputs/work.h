// What work.c and work.cu share. Each prints a checksum, the calls that its own
// hooks saw, and its kernel's least time in microseconds.

// A test on the CPU target gives a smaller size.
#ifndef ITEMS
#define ITEMS (1 << 24)
#endif
enum { Items = ITEMS, Rounds = 20 };

DEVICE unsigned Entries, Exits;

/// One call does about 100 operations.
DEVICE __attribute__((noinline)) unsigned scramble(unsigned Value) {
  for (int I = 0; I < 33; ++I)
    Value = (Value ^ Value >> 7) * 2654435761u;
  return Value;
}

#ifdef OWN_HOOKS
HOOK void __cyg_profile_func_enter(void *Function, void *Caller) {
  __atomic_fetch_add(&Entries, 1, __ATOMIC_RELAXED);
}
HOOK void __cyg_profile_func_exit(void *Function, void *Caller) {
  __atomic_fetch_add(&Exits, 1, __ATOMIC_RELAXED);
}
#endif
