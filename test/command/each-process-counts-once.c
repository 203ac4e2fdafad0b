// Snapshots of one process are not added up, unless a reset lies between them.
// A report names a damaged file and goes on; an export does not.

// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} . 'count("leaf") == 340'
// RUN: cygnet export --format=folded --weight=calls | grep -x 'main;leaf 340'
// RUN: cygnet export --format=folded --weight=calls second.cygprof \
// RUN:   first.cygprof | grep -x 'main;leaf 300'

// RUN: echo rubbish > bad.cygprof && cygnet report --flat . | FileCheck %s
// CHECK: Note: The report is partial: it leaves out 1 file {{.*}}bad.cygprof
// CHECK: {{^ *}}340 {{.*}} leaf
// RUN: not cygnet export --format=json . 2>&1 | grep 'error: .*bad.cygprof'
// RUN: not cygnet report bad.cygprof 2>&1 | grep 'error: .*bad.cygprof'
// RUN: not cygnet report first.cygprof none 2>&1 | grep 'error: .*none'

#include "spin.h"
#include <cygnet/cygnet.h>

OUT void leaf(void) { KEEP(); }

static inline __attribute__((always_inline)) void work(int Calls) {
  while (Calls--)
    leaf();
}

int main(void) {
  work(100);
  cygnet_write("first.cygprof");
  work(200);
  cygnet_write("second.cygprof");
  cygnet_reset();
  work(10);
  cygnet_write("third.cygprof");
  work(30);
}
