// min-size leaves small functions alone unless they loop or a rule names them,
// and -finstrument-function-entry-bare is filtered like the other hooks.

// RUN: echo 'function:named=allow' > %t.list
// DEFINE: %{compile} = clang -fprofile-list=%t.list %s -o %t %{arg}min-size=100
// DEFINE: %{check} = %{events} %t | FileCheck %s
// RUN: %{compile} %{hooks} && %{check}
// RUN: %{compile} %{hooks} -O2 && %{check}
// RUN: %{compile} %{late-hooks} -O2 && %{check}
// CHECK: events: named loops{{$}}

// RUN: echo 'fun:named' > %t.list
// RUN: clang -fplugin=%{plugin} -I%{inputs} -finstrument-function-entry-bare -O2 \
// RUN:   -fprofile-list=%t.list %s -o %t && %t | FileCheck %s --check-prefix=BARE
// BARE: bare calls: 1{{$}}

#include "trace.h"

static volatile int Sink, BareCalls;
void __cyg_profile_func_enter_bare(void) { ++BareCalls; }

OUT void small(void) { Sink = 1; }
OUT void named(void) { Sink = 2; }
OUT void loops(void) {
  while (Sink)
    --Sink;
}
int main(void) {
  small(), named(), loops();
  printf("bare calls: %d\n", BareCalls);
}
