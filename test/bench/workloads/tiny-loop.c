//===- tiny-loop.c - Calls a tiny function --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

// The alignment keeps the code's place in a cache line the same in every build.
#define MEASURED __attribute__((noinline, aligned(64)))

MEASURED static long tiny(long Value) {
  __asm__ volatile("" : "+r"(Value));
  return Value + 1;
}

MEASURED void callTiny(long Count) {
  for (long Done = 0; Done < Count;)
    Done = tiny(Done);
}
