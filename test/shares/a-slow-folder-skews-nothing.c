// Saves that take 0.4 s each skew no share of time, and starting and stopping
// do not wait for them.

// REQUIRES: strace
// RUN: %{scratch} && cygnet cc clang -O2 %s -o app
// RUN: strace -f --seccomp-bpf -o /dev/null -e trace=renameat2 \
// RUN:   -e inject=renameat2:delay_enter=400000 env CYGNET_SAVE_EVERY=0.01 ./app
// RUN: %{figures} . 'near(wall("longNap"), 3 * wall("shortNap"), 0.3)' \
// RUN:   'total("stopAndStart") < 0.2 * total("main")'

#include "spin.h"
#include <cygnet/cygnet.h>
#include <unistd.h>

// Under strace, looks are about 25 ms apart. Each nap is longer, so that chance
// decides only about its ends.
OUT void shortNap(void) { usleep(40000); }
OUT void longNap(void) { usleep(120000); }
OUT void stopAndStart(void) { cygnet_stop(), cygnet_start(); }

int main(void) {
  for (int I = 0; I < 40; ++I)
    shortNap(), longNap(), stopAndStart();
}
