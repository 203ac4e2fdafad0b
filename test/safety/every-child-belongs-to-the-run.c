// However a child is made, wherever it starts and however it ends, the latest
// run has its calls once, and an earlier run's are left out.

// clang-format off
// RUN: %{scratch} && mkdir elsewhere
// RUN: echo 'void _exit(int); void leave(void) { _exit(0); }' > leave.c && clang -c leave.c
// RUN: cygnet cc clang -O2 %s leave.o -o app
// RUN: for name in "" run.cygprof run-%%p.cygprof; do \
// RUN:   rm -f *.cygprof && export CYGNET_PROFILE_FILE=$name && ./app all && ./app all && \
// RUN:   cygnet export --format=folded --weight=calls | grep job | sort | FileCheck %s --match-full-lines && \
// RUN:   cygnet report | not grep incomplete || exit 1; \
// RUN: done
// RUN: ls elsewhere | count 0

// CHECK:      main;all;byClone;cloned;job 100
// CHECK-NEXT: main;all;byFork;job 100
// CHECK-NEXT: main;all;byQuickFork;job 100
// CHECK-NEXT: main;all;byRawFork;job 100
// CHECK-NEXT: main;all;job 2000
// CHECK-NEXT: main;job 400
// clang-format on

#define _GNU_SOURCE
#include "spin.h"
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

void leave(void);

OUT void job(void) { KEEP(); }
#define JOBS(Count)                                                            \
  for (int I = 0; I < (Count); ++I)                                            \
  job()

OUT void byFork(void) {
  if (fork())
    return;
  JOBS(100);
  leave();
}

#if !__GLIBC_PREREQ(2, 34)
#define _Fork fork
#endif

OUT void byQuickFork(void) {
  if (_Fork())
    return;
  JOBS(100);
  quick_exit(0);
}

OUT void byRawFork(void) {
  if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0))
    return;
  JOBS(100);
  exit(0);
}

OUT int cloned(void *Unused) {
  JOBS(100);
  return 0;
}

OUT void byClone(void) {
  static char Stack[1 << 16];
  clone(cloned, Stack + sizeof(Stack), SIGCHLD, NULL), KEEP();
}

OUT void all(char *Program) {
  char *Worker[] = {realpath(Program, NULL), NULL};
  pid_t Child;
  JOBS(1000);
  byFork(), byQuickFork(), byRawFork(), byClone();
  posix_spawn(&Child, Worker[0], NULL, NULL, Worker, NULL);
  system("cd elsewhere && ../app && ../app");
  if (!vfork())
    _exit(chdir("elsewhere") || execv(Worker[0], Worker));
  JOBS(1000);
  for (int Status; wait(&Status) > 0;)
    if (Status)
      abort();
}

int main(int Count, char **Words) {
  if (Count > 1)
    all(Words[0]);
  JOBS(Count > 1 ? 0 : 100);
}
