// Paths that are hot, then idle across many starts and stops, and then hot
// again have exactly the calls that were made while recording. A forked child
// has only its own, though it returns through the functions that its parent
// entered.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_TIME=off
// RUN: cygnet cc clang -O2 %s -o app && ./app > made
// RUN: %{paths} run.cygprof | grep leaf | sort | diff - made
// RUN: %{paths} run.*.cygprof | sort | FileCheck %s --match-full-lines

// CHECK:      main;first 1
// CHECK-NEXT: main;first;leaf 1000
// CHECK-NEXT: main;third;leaf 1000
// CHECK-NOT:  {{.}}

#include "spin.h"
#include <cygnet/cygnet.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

OUT void leaf(void) { KEEP(); }

#define PHASE(Name)                                                            \
  OUT int Name(int Calls, int Forks) {                                         \
    int IsChild = Forks && !fork();                                            \
    while (Calls--)                                                            \
      leaf();                                                                  \
    return IsChild;                                                            \
  }
PHASE(first)
PHASE(second)
PHASE(third)

int main(void) {
  int (*volatile Phases[])(int, int) = {first, second, third};
  long Made[3] = {0};
  srand(15);
  for (int Step = 0, IsOn = 1; Step < 3000; ++Step) {
    int Phase = rand() % 8, Calls = rand() % 50;
    if (Phase < 3) {
      Phases[Phase](Calls, 0);
      Made[Phase] += IsOn ? Calls : 0;
    } else {
      (IsOn = !IsOn) ? cygnet_start() : cygnet_stop();
    }
    if (Step == 1000)
      cygnet_reset(), Made[0] = Made[1] = Made[2] = 0;
  }
  cygnet_start();
  if (third(1000, 1))
    return first(1000, 0);
  wait(NULL);
  printf("main;first;leaf %ld\nmain;second;leaf %ld\nmain;third;leaf %ld\n",
         Made[0], Made[1], Made[2] + 1000);
}
