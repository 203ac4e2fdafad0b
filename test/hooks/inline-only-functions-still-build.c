// A function that has no out-of-line copy, or compiles only once inlined, is
// reported under the address of an empty function named SYMBOL.inline.

// RUN: clang %{hooks} -O2 -D_FORTIFY_SOURCE=2 %s -o %t
// RUN: %{events} %t | FileCheck %s

// CHECK: events: main(clamp.inline(tick tick tick tick) shift.inline checked.inline wrapper.inline(hinted.inline) sized.inline){{$}}

#include "trace.h"
#include <emmintrin.h>
#include <stdlib.h>
#include <string.h>

volatile int Input = 3;
inline void tick(void) { Input = 3; }
extern inline void tick(void);

inline int clamp(int Value) {
  tick(), tick(), tick(), tick();
  return Value > 255 ? 255 : Value;
}

static inline __attribute__((always_inline)) int shift(int Value, int Bits) {
  __asm__("shll %1, %0" : "+r"(Value) : "i"(Bits));
  return Value;
}

void neverDefined(void) __attribute__((error("too large")));
static inline int checked(int Size) {
  if (Size > 8)
    neverDefined();
  return Size;
}

static inline int hinted(int Bits) {
  __asm__("" : : "n"(Bits));
  return Bits;
}

static int wrapper(int Bits) { return hinted(Bits); }

void badSize(void);
static inline int sized(int Size) {
  if (Size != 4)
    badSize();
  return 0;
}

int main(void) {
  // Intrinsics, fortify wrappers and libc's inline functions are no events.
  char Text[8];
  memcpy(Text, "12\0", Input);
  int Sum = _mm_cvtsi128_si32(_mm_set1_epi32(atoi(Text)));
  return clamp(Input) + shift(Input, 2) + checked(4) + wrapper(1) + sized(4) +
             Sum !=
         32;
}
