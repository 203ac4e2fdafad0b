// A list selects the same hooks at each level, with LTO, and in a split
// compile.

// RUN: %{scratch}
// RUN: printf 'fun:main\nfun:solve\nfun:step\n' > app.list
// RUN: for flags in -O0 -O1 -O2 -O3 -Os '-O2 -g' '-O0 -save-temps' '-O2 -save-temps' \
// RUN:     '-O2 -flto -fuse-ld=lld' '-O2 -flto=thin -fuse-ld=lld' '-O2 -static' \
// RUN:     '-O2 -flto=thin -ffat-lto-objects -fuse-ld=lld' '-O1 -pg' \
// RUN:     '-O2 -fplugin=%{plugin} -fpass-plugin=%{plugin} -fpass-plugin=%{passes}' \
// RUN:     '-O2 -save-temps -fpass-plugin=%{plugin}'; do \
// RUN:   clang %{hooks} -Werror $flags -fprofile-list=app.list %s -o app && \
// RUN:   %{events} ./app | FileCheck %s || exit 1; done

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
