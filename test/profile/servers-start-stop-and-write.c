// The C API stops, starts, resets and writes the profile of a running program.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=last.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app
// RUN: %{paths} first.cygprof | FileCheck %s --check-prefix=FIRST --implicit-check-not=paused
// RUN: %{paths} last.cygprof | FileCheck %s --check-prefix=LAST --implicit-check-not=paused
// RUN: cygnet export --format=folded first.cygprof | not grep paused

// FIRST: {{^}}main;serve 3{{$}}
// LAST: {{^}}main;serve 1{{$}}

#include "spin.h"
#include <cygnet/cygnet.h>
#include <errno.h>

OUT void serve(void) { KEEP(); }
OUT void paused(void) {
  SPIN_MS(30);
  serve();
}

int main(void) {
  serve();
  cygnet_stop();
  SPIN_MS(5);
  serve(), paused();
  cygnet_start();
  serve(), serve();
  if (cygnet_write("first.cygprof") != 0 || cygnet_write("no/folder") != ENOENT)
    return 1;
  cygnet_reset();
  serve();
}
