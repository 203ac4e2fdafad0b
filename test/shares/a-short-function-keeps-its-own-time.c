// The instructions before a function's probe and after its exit are that
// function's time, though the thread's path is then its caller's. The mark that
// says so keeps the function's alignment.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: cygnet cc clang -O2 %s -o app && ./app
// RUN: %{figures} run.cygprof 'cpu("spill") > 3 * cpu("loop")'
// RUN: clang --config=%{build}/share/cygnet/profile-%{llvm}-static.cfg -I%{inputs} -static -O2 \
// RUN:   %s -o app && ./app
// RUN: %{figures} run.cygprof 'cpu("spill") > 3 * cpu("loop")'

#include "work.h"
#include <stdint.h>

/// All that this does is to save and restore registers.
__attribute__((noinline, aligned(64), preserve_most)) void spill(void) {
#ifdef __x86_64__
  __asm__ volatile("" ::
                       : "rbx", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10",
                         "r12", "r13", "r14", "r15");
#else
  __asm__ volatile("" ::
                       : "x9", "x10", "x11", "x12", "x13", "x14", "x15", "x19",
                         "x20", "x21", "x22", "x23");
#endif
}

OUT void loop(void) {
  for (long Count = 0; Count < 100000000; ++Count)
    spill();
}

int main(void) {
  volatile uintptr_t Address = (uintptr_t)spill;
  REQUIRE(Address % 64 == 0);
  loop();
}
