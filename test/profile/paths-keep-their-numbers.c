// In each save of one process, a path and a thread have the same numbers, even
// where earlier paths had no figures and were left out.

// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && ./app
// RUN: %{python} %S/Inputs/numbers.py first second third | FileCheck %s

// CHECK: first: thread 1: main=[[#MAIN:]] early=[[#EARLY:]] both=[[#BOTH:]]{{$}}
// CHECK: second: thread 1: main=[[#MAIN]] both=[[#BOTH]] late=[[#LATE:]]{{$}}
// CHECK: third: thread 1: main=[[#MAIN]] early=[[#EARLY]] both=[[#BOTH]] late=[[#LATE]]{{$}}

#include "spin.h"
#include <cygnet/cygnet.h>

OUT void early(void) { KEEP(); }
OUT void both(void) { KEEP(); }
OUT void late(void) { KEEP(); }

int main(void) {
  early(), both();
  cygnet_write("first");
  cygnet_reset();
  late(), both();
  cygnet_write("second");
  early();
  cygnet_write("third");
}
