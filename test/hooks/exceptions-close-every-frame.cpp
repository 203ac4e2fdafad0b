// Each frame that an exception leaves gets its exit, before the handler runs.

// RUN: for flags in '%{hooks}' '%{hooks} -O2' '%{late-hooks} -O2' '%{hooks} -O2 -g %{arg}guard'; do \
// RUN:   clang++ $flags %s -o %t && %{events} %t | FileCheck %s || exit 1; done

// CHECK: events: main(outer(wrongCatch(cleansUp(thrower Local::~Local)) handler) rethrows(hop thrower) inLibrary){{$}}

#include "trace.h"
#include <new>

static volatile int One = 1;
static void *volatile Kept;

struct Local {
  OUT ~Local() { One = 1; }
};
OUT void handler() { One = 1; }
OUT int thrower(int Value) {
  if (One)
    throw Value;
  return 0;
}
OUT void cleansUp() {
  Local Object;
  thrower(1);
}
OUT void wrongCatch() {
  try {
    cleansUp();
  } catch (const char *) {
    handler();
  }
}
OUT void outer() {
  try {
    wrongCatch();
  } catch (int) {
    handler();
  }
}
OUT int hop(int Value) { [[clang::musttail]] return thrower(Value); }
OUT void rethrows() {
  try {
    hop(2);
  } catch (...) {
    throw;
  }
}
OUT void inLibrary() { Kept = operator new(~0UL >> One); }

int main() {
  outer();
  try {
    rethrows();
  } catch (int) {
  }
  try {
    inLibrary();
  } catch (const std::bad_alloc &) {
  }
}
