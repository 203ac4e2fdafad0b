// A suggested list also skips library calls that cost too much, unless it is
// for hooks.

// RUN: %{scratch} && cygnet cc clang -O2 %s -o app && ./app
// RUN: cygnet suggest --overhead=1% -o app.list && FileCheck %s < app.list
// CHECK-DAG: call:malloc=skip # 3000001 calls
// CHECK-DAG: call:free=skip # 3000000 calls
// RUN: cygnet suggest --for=hooks | not grep call:
// RUN: cygnet suggest --overhead=1% --extend=app.list | grep 'Nothing to skip'
// RUN: cygnet cc clang -O2 %{arg}list=app.list %s -o app && ./app
// RUN: %{paths} --library | sort | paste -sd, | grep -x 'main 1,main;puts 1'

#include <stdio.h>
#include <stdlib.h>

int main(void) {
  for (int I = 0; I < 3000000; ++I) {
    void *volatile Block = malloc(8);
    free(Block);
  }
  puts("done");
}
