// A sanitizer's reports name the program's functions as they do without Cygnet.
// The program's own allocations still count.

// REQUIRES: native, system-libc, debian-llvm
// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof CYGNET_HEAP=on
// RUN: cygnet cc clang -O1 -g -fsanitize=address -fno-omit-frame-pointer %s -o app
// RUN: not ./app 2>&1 | FileCheck %s
// CHECK:      heap-use-after-free
// CHECK:      freed by thread
// CHECK-NEXT: #0 {{.*}} in {{.*}}free
// CHECK-NEXT: #1 {{.*}} in main
// CHECK:      previously allocated by thread
// CHECK-NEXT: #0 {{.*}} in {{.*}}malloc
// CHECK-NEXT: #1 {{.*}} in make
// CHECK-NEXT: #2 {{.*}} in main
// RUN: %{figures} --library run.cygprof 'beneath("make", "bytes") == 40 and peak_bytes is None' \
// RUN:   '"allocator_of_sanitizer" in caveats'

#include <stdlib.h>

char *volatile Block;

__attribute__((noinline)) void make(void) { Block = malloc(40); }

int main(void) {
  make();
  free(Block);
  return *Block;
}
