// Prints the number of calls that the hooks saw.
#include <stdio.h>

static int Enters, Exits;

void __cyg_profile_func_enter(void *Function, void *CallSite) { ++Enters; }
void __cyg_profile_func_exit(void *Function, void *CallSite) { ++Exits; }

__attribute__((destructor, no_instrument_function)) static void print(void) {
  printf("%d enters, %d exits\n", Enters, Exits);
}
