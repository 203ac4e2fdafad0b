// A function has no events while an ifunc resolver or a hook is calling it. The
// same function has events when other code calls it.

// DEFINE: %{compile} = clang -static %s -o %t
// DEFINE: %{check} = %t | FileCheck %s --match-full-lines
// RUN: %{compile} %{hooks} && %{check}
// RUN: %{compile} %{late-hooks} -O2 && %{check}
// RUN: %{compile} %{hooks} -O2 -flto -fuse-ld=lld && %{check}
// RUN: %{compile} %{late-hooks} -O2 -flto -fuse-ld=lld && %{check}

// CHECK: enters=4 exits=4 difference=42

#include <stdio.h>
#include <stdlib.h>

#define OUT __attribute__((noinline))

// A resolver runs before TLS is set up, so a hook called from one would crash.
static __thread volatile int Enters, Exits;
static volatile int Fancy;

OUT int next(int Value) { return Value + 1 + Fancy; }
void __cyg_profile_func_enter(void *Function, void *Site) {
  Enters = next(Enters);
}
static int compare(const void *A, const void *B) { return Fancy; }
void __cyg_profile_func_exit(void *Function, void *Site) {
  qsort((char[2]){0}, 2, 1, compare);
  Exits = next(Exits);
}

OUT int isFancy(void) { return Fancy; }
OUT static int plain(void) { return Fancy; }
static void *choose(void) { return isFancy() ? 0 : plain; }
int chosen(void) __attribute__((ifunc("choose")));
__attribute__((target_clones("avx2", "default"))) int cloned(void) {
  return Fancy;
}

__attribute__((naked)) long difference(long A, long B) {
  __asm__("mov %rdi, %rax; sub %rsi, %rax; ret");
}

__attribute__((no_instrument_function)) int main(void) {
  Fancy = chosen() + isFancy() + cloned() + next(-1);
  long Difference = difference(50, 8);
  printf("enters=%d exits=%d difference=%ld\n", Enters, Exits, Difference);
}
