// A process of a millisecond meets hardly any tick, but is looked at.

// REQUIRES: two-cores
// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} --library . 'count("job") == 300' 'total_cpu("job") > 200' \
// RUN:   'cpu("main") < 30'

#include "work.h"
#include <sys/wait.h>
#include <unistd.h>

OUT void job(void) { burnMs(1); }

int main(void) {
  for (int I = 0; I < 300; ++I) {
    if (fork() == 0)
      job(), exit(0);
    wait(NULL);
  }
}
