// Threads that share one core are ready to run, and not blocked.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} run.cygprof 'near(cpu("compete"), 600, 0.1)' 'ready("compete") > 600' \
// RUN:   'ready("compete") > 0.8 * off_cpu("compete")' '"oversubscribed" in caveats'
// RUN: cygnet report --columns=all --flat run.cygprof | FileCheck %s

// CHECK: Note: Threads were ready to run but had no core for
// CHECK: off_cpu ready function

#define _GNU_SOURCE
#include "work.h"
#include <pthread.h>
#include <sched.h>

OUT void *compete(void *Unused) { return burnMs(200), Unused; }

int main(void) {
  cpu_set_t Cores;
  CPU_ZERO(&Cores);
  CPU_SET(sched_getcpu(), &Cores);
  REQUIRE(sched_setaffinity(0, sizeof Cores, &Cores) == 0);
  pthread_t Threads[3];
  for (int I = 0; I < 3; ++I)
    pthread_create(&Threads[I], NULL, compete, NULL);
  for (int I = 0; I < 3; ++I)
    pthread_join(Threads[I], NULL);
}
