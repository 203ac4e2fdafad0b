// A process that is killed inside a loop lacks at most 2^24 units of its work,
// whether or not the loop's trip count is known.
//
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc --work clang -O2 -fno-unroll-loops %s -o app
// RUN: ./app 1000000 counted && %{figures} run.cygprof 'work("counted") // 1000000 == 4'
// RUN: not --crash ./app 100000000000 counted > steps
// RUN: %{figures} run.cygprof "-100 < 4 * $(cat steps) - work('counted') < 2**24 + 100"
// RUN: not --crash ./app 100000000000 > steps
// RUN: %{figures} run.cygprof "-100 < 5 * $(cat steps) - work('open') < 2**24 + 100"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

static volatile long Step, Limit;

__attribute__((noinline)) static void counted(long Steps) {
  for (long I = 0; I < Steps; ++I)
    Step = I;
}

__attribute__((noinline)) static void open(void) {
  for (long I = 0; I < Limit; ++I)
    Step = I;
}

static void die(int Signal) {
  if (Step < 100000000)
    return;
  dprintf(1, "%ld\n", Step);
  raise(SIGKILL);
}

int main(int Count, char **Arguments) {
  signal(SIGALRM, die);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 10000}, {0, 10000}}, 0);
  Limit = atol(Arguments[1]);
  if (Count > 2)
    counted(Limit);
  else
    open();
}
