// A function moves the thread to its row only around its calls. Whichever way
// it takes, its callees are beneath it, and its caller's next call is not.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: for flags in -O1 -O2 "-O2 -fPIC" "-O2 -flto -fuse-ld=lld"; do \
// RUN:   cygnet cc clang++ $flags %s -o app && ./app && %{paths} | sort | \
// RUN:   FileCheck %s --match-full-lines || exit 1; done

// CHECK:      main 1
// CHECK-NEXT: main;after 6000
// CHECK-NEXT: main;choose 6000
// CHECK-NEXT: main;choose;fail 1000
// CHECK-NEXT: main;choose;one 2000
// CHECK-NEXT: main;choose;other 3000
// CHECK-EMPTY:

#include "spin.h"

volatile int Sink;

OUT void one() { Sink = 1; }
OUT void other() { Sink = 2; }
OUT void after() { Sink = 3; }
OUT void fail() {
  if (Sink >= 0)
    throw 1;
}

OUT int choose(int Way) {
  if (Way == 0)
    return Sink;
  if (Way == 1)
    fail();
  else if (Way < 4)
    one();
  if (Way > 3)
    return Sink + 1;
  for (int I = 1; I < Way; ++I)
    other();
  return Sink + 2;
}

int main() {
  for (int I = 0; I < 6000; ++I) {
    Sink = I % 6;
    try {
      Sink = choose(Sink);
    } catch (int) {
    }
    after();
  }
}
