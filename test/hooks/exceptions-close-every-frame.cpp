// Each frame that an exception leaves gets its exit, before the handler runs.

// DEFINE: %{compile} = clang++ %s -o %t
// DEFINE: %{check} = %{events} %t | FileCheck %s
// RUN: %{compile} %{hooks} && %{check}
// RUN: %{compile} %{hooks} -O2 && %{check}
// RUN: %{compile} %{late-hooks} -O2 && %{check}
// RUN: %{compile} %{hooks} -O2 -g %{arg}guard && %{check}

// CHECK: events: main(outer(wrongCatch(cleansUp(thrower Local::~Local)) handler) rethrows(hop thrower) inLibrary){{$}}

#include "trace.h"
#include <new>

// The optimiser cannot know that this is always 1.
static volatile int Opaque = 1;
static void *volatile Kept;

struct Local {
  OUT ~Local() { Opaque = 1; }
};
OUT void handler() { Opaque = 1; }
OUT int thrower(int Value) {
  if (Opaque)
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
OUT void inLibrary() { Kept = operator new(~0UL >> Opaque); }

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
