// While each save takes 0.4 s, sampling goes on, and starting and stopping do
// not wait for it.

// REQUIRES: strace
// RUN: %{scratch} && clang %{profile} -O2 %s -o app
// RUN: strace -f --seccomp-bpf -o /dev/null -e trace=renameat2 \
// RUN:   -e inject=renameat2:delay_enter=400000 env CYGNET_SAVE_EVERY=0.01 ./app
// RUN: %{figures} . 'near(wall("longNap"), 3 * wall("shortNap"), 0.5)' \
// RUN:   'total("stopAndStart") < 0.2 * total("main")'

#include "spin.h"
#include <cygnet/cygnet.h>
#include <unistd.h>

OUT void shortNap(void) { usleep(10000); }
OUT void longNap(void) { usleep(30000); }
OUT void stopAndStart(void) { cygnet_stop(), cygnet_start(); }

int main(void) {
  for (int I = 0; I < 40; ++I)
    shortNap(), longNap(), stopAndStart();
}
