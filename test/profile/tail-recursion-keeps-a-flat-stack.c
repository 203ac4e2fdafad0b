// Ten million tail calls, direct and through a pointer, neither fill the stack
// nor change the paths of their first round.

// RUN: %{scratch}
// DEFINE: %{flags} =
// DEFINE: %{check} = cygnet cc clang -O2 -g -fverify-intermediate-code %{flags} %s -o app && \
// DEFINE:   env CYGNET_PROFILE_FILE=run ./app && %{paths} run | sort | FileCheck %s --match-full-lines
// REDEFINE: %{flags} = -x c
// RUN: %{check}
// REDEFINE: %{flags} = -x c++
// RUN: %{check}
// RUN: cygnet report --method run | grep 'Recursion is folded'

// CHECK: main 1
// CHECK-NEXT: main;even 1
// CHECK-NEXT: main;even;odd 5000000
// CHECK-NEXT: main;even;odd;even 5000000
// CHECK-NEXT: main;ping 1
// CHECK-NEXT: main;ping;pong 5000000
// CHECK-NEXT: main;ping;pong;ping 5000000

#include "spin.h"

OUT int even(int Number);
OUT int odd(int Number) { return KEEP(), Number ? even(Number - 1) : 0; }
OUT int even(int Number) { return KEEP(), Number ? odd(Number - 1) : 1; }

extern void (*volatile Steps[2])(int);
OUT void ping(int Left) {
  if (Left)
    Steps[1](Left - 1);
}
OUT void pong(int Left) { Steps[0](Left - 1); }
void (*volatile Steps[2])(int) = {ping, pong};

int main(void) {
  ping(10000000);
  return !even(10000000);
}
