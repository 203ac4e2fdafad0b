// What a root hands on with musttail is beneath it. Ten million such calls
// through the root still keep a flat stack, collected or not.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: printf 'root:handle\nroot:spin\n' > app.list
// DEFINE: %{level} =
// DEFINE: %{check} = cygnet cc clang %{level} -g -fverify-intermediate-code %{arg}list=app.list %s -o app && \
// DEFINE:   ./app && %{paths} run.cygprof | sort | FileCheck %s --match-full-lines && \
// DEFINE:   env CYGNET_SAMPLE_EVERY=5 ./app && %{paths} run.cygprof | grep -x 'handle;reply 10'
// REDEFINE: %{level} = -O0
// RUN: %{check}
// REDEFINE: %{level} = -O2
// RUN: %{check}

// CHECK: handle 10
// CHECK-NEXT: handle;reply 10
// CHECK-NEXT: spin 10000002
// CHECK-NEXT: spin;again 10000000

#include "spin.h"
#include <cygnet/cygnet.h>

OUT int reply(int Number) { return KEEP(), Number; }
OUT int handle(int Number) { __attribute__((musttail)) return reply(Number); }

OUT int spin(int Left);
OUT int again(int Left) { __attribute__((musttail)) return spin(Left - 1); }
OUT int spin(int Left) {
  KEEP();
  if (!Left)
    return 0;
  __attribute__((musttail)) return again(Left);
}

int main(void) {
  for (int I = 0; I < 10; ++I)
    handle(I);
  spin(0);
  spin(10000000);
  cygnet_stop();
  return spin(10000000);
}
