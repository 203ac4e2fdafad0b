// Hooks that print each event, for events.py to name and check.
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

// A QUIET function has no events, and an OUT function stays out of line.
#define QUIET __attribute__((no_instrument_function))
#define OUT __attribute__((noinline))

#ifdef __cplusplus
extern "C" {
#endif
extern char __executable_start[];

QUIET static void printEvent(char Kind, void *Function) {
  char Line[64];
  int Size =
      snprintf(Line, sizeof Line, "@ %c %ld %ld\n", Kind, syscall(SYS_gettid),
               (char *)Function - __executable_start);
  // A raw system call is used, because write() is a cancellation point.
  syscall(SYS_write, 1, Line, Size);
}
QUIET void __cyg_profile_func_enter(void *Function, void *Site) {
  printEvent('>', Function);
}
QUIET void __cyg_profile_func_exit(void *Function, void *Site) {
  printEvent('<', Function);
}
#ifdef __cplusplus
}
#endif
