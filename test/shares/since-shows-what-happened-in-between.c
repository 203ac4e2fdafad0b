// --since subtracts an earlier save, also of threads that have been grouped
// meanwhile.

// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && env CYGNET_PROFILE_FILE=last.cygprof ./app
// RUN: %{paths} --since=earlier.cygprof later.cygprof | sort | FileCheck %s --match-full-lines --implicit-check-not=warm
// CHECK: main;load 1
// CHECK-NEXT: main;load;request 700
// CHECK-NEXT: worker 200
// CHECK-NEXT: worker;request 200
// RUN: %{figures} --library --since=earlier.cygprof later.cygprof 'function("malloc")["bytes"] == 9000' \
// RUN:   '"since an earlier save" in title' '150e6 < path("main;load;usleep")["self_ns"] < 400e6'

// RUN: not cygnet report --since=later.cygprof earlier.cygprof 2>&1 | grep 'names a later save'
// RUN: not cygnet report --since=earlier.cygprof last.cygprof 2>&1 | grep 'called cygnet_reset'
// RUN: mv earlier.cygprof other.cygprof && env CYGNET_PROFILE_FILE=last.cygprof ./app
// RUN: not cygnet report --since=other.cygprof later.cygprof 2>&1 | grep 'is of another'

#include "spin.h"
#include <cygnet/cygnet.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

void *volatile Block;

OUT void request(void) { Block = malloc(10); }
OUT void *worker(void *Unused) {
  request();
  return Unused;
}

static inline __attribute__((always_inline)) void work(int Requests) {
  while (Requests--)
    request();
  for (int I = 0; I < 200; ++I) {
    pthread_t Thread;
    pthread_create(&Thread, NULL, worker, NULL);
    pthread_join(Thread, NULL);
  }
  usleep(200000);
}

OUT void warmUp(void) { work(50); }
OUT void load(void) { work(700); }

int main(void) {
  warmUp();
  cygnet_write("earlier.cygprof");
  load();
  cygnet_write("later.cygprof");
  cygnet_reset();
}
