// SIGTERM, SIGINT and SIGHUP still end the program, which sees no handler, and
// its profile has every request.

// clang-format off
// RUN: %{scratch} && clang %{profile} -O2 %s -o app && cygnet cc clang -static -O2 -I%{inputs} %s -o static
// RUN: for program in app static; do \
// RUN:   for mode in plain restored once twice threads; do \
// RUN:     for signal in 1 2 15; do \
// RUN:       rm -f *.cygprof && \
// RUN:       %{python} -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))' \
// RUN:         ./$program $mode $signal | grep -x -- -$signal && \
// RUN:       %{paths} | grep -x 'main;request 1000' && cygnet report | not grep incomplete || exit 1; \
// RUN:     done; \
// RUN:   done; \
// RUN: done

// A signal that the program ignores stays ignored.
// RUN: (trap '' TERM && ./app ignored 15)
// clang-format on

#define _GNU_SOURCE
#include "spin.h"
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

OUT void request(void) { KEEP(); }
OUT void doNothing(int Signal) { KEEP(); }
OUT void raiseAgain(int Signal) { raise(Signal); }

/// This would end the program in another way, if it ran on during the save.
OUT void *exitSoon(void *HasSent) {
  while (!*(volatile int *)HasSent)
    KEEP();
  SPIN_MS(200);
  exit(3);
}

#define IS(Mode) !strcmp(Words[1], Mode)

int main(int Count, char **Words) {
  int Signal = atoi(Words[2]);
  struct sigaction Old,
      Once = {.sa_handler = raiseAgain, .sa_flags = SA_RESETHAND};
  sigaction(Signal, NULL, &Old);
  // A test that runs in the background may have inherited SIG_IGN.
  if (Old.sa_handler == SIG_IGN && !IS("ignored"))
    signal(Signal, Old.sa_handler = SIG_DFL);
  if (Old.sa_handler != (IS("ignored") ? SIG_IGN : SIG_DFL) || Old.sa_flags)
    return 1;
  if (IS("restored") &&
      signal(Signal, signal(Signal, raiseAgain)) != raiseAgain)
    return 2;
  if (IS("once"))
    sigaction(Signal, &Once, NULL);
  if (IS("twice")) {
    sysv_signal(Signal, doNothing);
    if (sysv_signal(Signal, doNothing) != doNothing)
      return 4;
    raise(Signal);
  }
  static volatile int HasSent;
  pthread_t Other;
  if (IS("threads"))
    pthread_create(&Other, NULL, exitSoon, (void *)&HasSent);
  for (int I = 0; I < 1000; ++I)
    request();
  HasSent = 1;
  pthread_kill(pthread_self(), Signal);
}
