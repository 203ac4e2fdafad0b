// A sanitizer asks the program for its options before the runtime could count
// the call. A helper of that function is still counted for its other callers.

// REQUIRES: native
// RUN: %{scratch}
// RUN: cygnet cc clang -O1 -fsanitize=thread %s -o app && ./app
// RUN: %{paths} . | FileCheck %s --match-full-lines --implicit-check-not=tsan
// CHECK: main;options 1

#include "spin.h"

#define UNCHECKED __attribute__((disable_sanitizer_instrumentation))

UNCHECKED OUT const char *options(void) {
  KEEP();
  return "halt_on_error=1";
}

UNCHECKED const char *__tsan_default_options(void) { return options(); }

int main(void) { return !*options(); }
