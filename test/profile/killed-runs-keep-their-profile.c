// A run that is killed or crashes leaves a profile that is marked incomplete
// and has everything but its last two seconds.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: clang %{profile} -O2 %s -o app
// RUN: not --crash ./app 9 && cygnet report --tree run.cygprof | FileCheck %s
// RUN: not --crash ./app 11 && cygnet report --tree run.cygprof | FileCheck %s
// RUN: not --crash ./app 9 at-once && cygnet report run.cygprof | grep -i incomplete

// CHECK-DAG: {{[Ii]ncomplete}}
// CHECK-DAG: {{^ *}}12345 {{.*}} work

#include "spin.h"
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

OUT void work(void) { KEEP(); }

int main(int Count, char **Arguments) {
  if (Count == 2) {
    usleep(400000);
    for (int I = 0; I < 12345; ++I)
      work();
    // A daemon does both.
    closefrom(0);
    if (chdir("/") == 0)
      sleep(2);
  }
  raise(atoi(Arguments[1]));
}
