// Only calls beneath a root are collected, one tree per root, by all threads at
// once, with exact entries also for nested, recursive and throwing roots.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: printf 'root:handle\nroot:inner\nroot:recursive\n' > app.list
// DEFINE: %{flags} =
// DEFINE: %{check} = cygnet cc clang++ %{flags} -fprofile-list=app.list -Xclang -llvm-verify-each %s -o app && \
// DEFINE:   ./app && %{paths} run.cygprof | sort | FileCheck %s --match-full-lines && \
// DEFINE:   env CYGNET_SAMPLE_EVERY=100 ./app && %{paths} run.cygprof | sort | FileCheck %s --match-full-lines && \
// DEFINE:   cygnet report --roots run.cygprof | FileCheck %s --check-prefix=SAMPLED
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O2
// RUN: %{check}

// CHECK: handle 4000
// CHECK-NEXT: handle;leaf 8000
// CHECK-NEXT: handle;sum 4000
// CHECK-NEXT: inner 4000
// CHECK-NEXT: inner;fail 4000
// CHECK-NEXT: recursive 300
// CHECK-NEXT: recursive;leaf 300
// CHECK-NOT: {{.}}

// SAMPLED-DAG: {{^ *}}4000 40 {{.*}}handle
// SAMPLED-DAG: {{^ *}}4000 40 {{.*}}inner
// SAMPLED-DAG: {{^ *}}300 300 {{.*}}recursive

#include "spin.h"
#include <pthread.h>

OUT void leaf() { KEEP(); }
OUT void sum(int, ...) { KEEP(); }
OUT void fail() { throw 1; }
static void inner() { fail(); }
static void handle() {
  leaf();
  try {
    inner();
  } catch (int) {
  }
  leaf();
  sum(1, 2);
}
OUT void recursive(int Depth) {
  if (Depth)
    recursive(Depth - 1);
  leaf();
}

OUT void *serve(void *) {
  for (int I = 0; I < 1000; ++I)
    leaf(), handle(), sum(0);
  return nullptr;
}

int main() {
  pthread_t Threads[4];
  for (pthread_t &Thread : Threads)
    pthread_create(&Thread, nullptr, serve, nullptr);
  for (pthread_t Thread : Threads)
    pthread_join(Thread, nullptr);
  recursive(299);
  try {
    fail();
  } catch (int) {
    leaf();
  }
}
