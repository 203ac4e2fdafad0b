// However a process ends, it ends as its plain build does, and its profile has
// every call. The program sees no handler for any signal that would end it.

// clang-format off
// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && cygnet cc clang -static -O2 %s -o static
// RUN: clang -O2 -pthread -I%{inputs} %s -o plain && ulimit -c 0
// DEFINE: %{status} = %{python} -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))'
// DEFINE: %{whole} = %{figures} . 'count("request") == 1000' 'count("inThread") == 500' '"incomplete" not in caveats'

// RUN: for program in app static; do \
// RUN:   for ending in 1 2 9 15 crash overflow abort pipe raw; do \
// RUN:     rm -f *.cygprof && %{status} ./plain $ending > expected && %{status} ./$program $ending | diff - expected && \
// RUN:     %{whole} '"ended_abruptly" in caveats' || exit 1; \
// RUN:   done; \
// RUN: done

// Neither saves nor samples are needed for that.
// RUN: rm *.cygprof && not --crash env CYGNET_TIME=off CYGNET_SAVE_EVERY=0 ./app 9 && %{whole}

// Reading the profile finishes it for good, so a copy is whole too.
// RUN: mkdir copy && cp *.cygprof copy && %{paths} copy | grep -x 'main;request 1000'

// A file that was moved is finished where it is now.
// RUN: rm *.cygprof && not --crash ./app 9 && mkdir moved && mv *.cygprof moved/run
// RUN: %{paths} moved/run | grep -x 'main;request 1000' && not ls *.cygprof
// clang-format on

#include "spin.h"
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

OUT void request(void) { KEEP(); }
OUT void inThread(void) { KEEP(); }

static volatile int IsThreadDone;

OUT void *workAndStay(void *Unused) {
  for (int I = 0; I < 500; ++I)
    inThread();
  IsThreadDone = 1;
  for (;;)
    KEEP();
}

OUT void recurse(void) {
  volatile char Frame[4000];
  Frame[0] = 0;
  if (IsThreadDone)
    recurse();
  Frame[1] = 0;
}

#define IS(Ending) !strcmp(Words[1], Ending)

int main(int Count, char **Words) {
  for (int Signal = 1; Signal < 32; ++Signal) {
    struct sigaction Old;
    syscall(SYS_rt_sigaction, Signal, NULL, &Old, 8);
    // A test that runs in the background may have inherited SIG_IGN.
    if (Old.sa_handler == SIG_IGN)
      signal(Signal, SIG_DFL);
    else if (Old.sa_handler != SIG_DFL && Signal != SIGIO)
      return 1;
  }
  pthread_t Other;
  pthread_create(&Other, NULL, workAndStay, NULL);
  for (int I = 0; I < 1000; ++I)
    request();
  while (!IsThreadDone)
    KEEP();

  int Ends[2];
  if (IS("crash"))
    *(volatile int *)Words[Count] = 1;
  if (IS("overflow"))
    recurse();
  if (IS("abort"))
    abort();
  if (IS("pipe") && !pipe(Ends) && !close(Ends[0]))
    write(Ends[1], "", 1);
  // A host such as Go's runtime ends so, without libc.
#ifdef __x86_64__
  if (IS("raw"))
    __asm__ volatile("syscall" : : "a"(SYS_exit_group), "D"(7));
#else
  if (IS("raw"))
    __asm__ volatile("mov x8, %0; mov x0, 7; svc 0" : : "i"(SYS_exit_group));
#endif
  raise(atoi(Words[1]));
}
