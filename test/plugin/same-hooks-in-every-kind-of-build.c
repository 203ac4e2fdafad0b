// A list selects the same hooks at each level, with LTO, and in a split
// compile.

// RUN: %{scratch}
// RUN: printf 'fun:main\nfun:solve\nfun:step\n' > app.list
// DEFINE: %{compile} = clang %{hooks} -Werror -fprofile-list=app.list %s -o app
// DEFINE: %{check} = %{events} ./app | FileCheck %s
// RUN: %{compile} -O0
// RUN: %{check}
// RUN: %{compile} -O1
// RUN: %{check}
// RUN: %{compile} -O2
// RUN: %{check}
// RUN: %{compile} -O3
// RUN: %{check}
// RUN: %{compile} -Os
// RUN: %{check}
// RUN: %{compile} -O2 -g
// RUN: %{check}
// RUN: %{compile} -O0 -save-temps
// RUN: %{check}
// RUN: %{compile} -O2 -save-temps
// RUN: %{check}
// RUN: %{compile} -O2 -flto -fuse-ld=lld
// RUN: %{check}
// RUN: %{compile} -O2 -flto=thin -fuse-ld=lld
// RUN: %{check}
// RUN: %{compile} -O2 -static
// RUN: %{check}
// RUN: %{compile} -O2 -flto=thin -ffat-lto-objects -fuse-ld=lld
// RUN: %{check}
// RUN: %{compile} -O1 -pg
// RUN: %{check}
// RUN: %{compile} -O2 -fplugin=%{plugin} -fpass-plugin=%{plugin} -fpass-plugin=%{passes}
// RUN: %{check}
// RUN: %{compile} -O2 -save-temps -fpass-plugin=%{plugin}
// RUN: %{check}

// CHECK: events: main(solve(step step)){{$}}

#include "trace.h"

static volatile int Sink;
static void step(void) { ++Sink; }
static void helper(void) { step(); }
void solve(void) {
  step();
  helper();
}
int main(void) { solve(); }
