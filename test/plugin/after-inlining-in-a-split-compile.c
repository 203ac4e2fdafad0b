// Work after inlining needs -fpass-plugin when the compile is split. Without
// it, hooks are still filtered and there is a warning; `profile` is an error.

// RUN: %{scratch}
// RUN: echo 'function:left=skip' > app.list
// RUN: clang %{late-hooks} -O2 -save-temps -fpass-plugin=%{plugin} -Werror -fprofile-list=app.list %s -o app
// RUN: %{events} ./app | FileCheck %s
// RUN: clang %{late-hooks} -O2 -save-temps -fprofile-list=app.list %s -o app 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: %{events} ./app | FileCheck %s
// RUN: not clang -fplugin=%{plugin} %{arg}profile -I%{inputs} -save-temps -c %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: events: main(kept){{$}}
// WARN: warning: cygnet: {{.*}}add -fpass-plugin
// ERROR: error: cygnet: 'profile' works after inlining{{.*}}add -fpass-plugin

#include "trace.h"

static volatile int Sink;
static void inlined(void) { ++Sink; }
OUT void kept(void) { inlined(); }
OUT void left(void) { kept(); }
int main(void) { left(); }
