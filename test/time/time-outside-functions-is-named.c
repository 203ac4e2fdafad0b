// A thread's CPU time is more than that of its paths if it goes on in code
// without probes, and the table of threads says by how much.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app 400
// RUN: cygnet report --threads run.cygprof | FileCheck %s
// RUN: ./app 0 && cygnet report --threads run.cygprof | not grep 'on no path'

// CHECK: {{[345][0-9][0-9]\.[0-9]}}ms of their CPU time is on no path

#include "work.h"

OUT void inside(void) { burnMs(100); }

__attribute__((no_instrument_function)) int main(int Count, char **Arguments) {
  inside();
  burnMs(atoi(Arguments[1]));
}
