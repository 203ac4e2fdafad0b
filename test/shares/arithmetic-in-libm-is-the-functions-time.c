// The code generator turns some arithmetic into calls, after the probes are in.
// Their time is the function's own: not its caller's, nor that of a library
// call just before. That also holds in a function that keeps a tail call.

// RUN: %{scratch} && export CYGNET_PROFILE_FILE=run.cygprof
// RUN: clang -O2 -fno-builtin -c %S/../time/Inputs/slow-libm.c
// RUN: cygnet cc clang -O2 -fno-math-errno %s slow-libm.o -o app && ./app
// RUN: %{figures} run.cygprof 'cpu("remains") > cpu("main")' 'cpu("sines") > cpu("main")' 'cpu("forwards") > cpu("main")'

#include "work.h"
#include <math.h>
#include <stdlib.h>

void *volatile Nothing;
volatile double Large = 1e300, Small = 3, Result;

OUT double remains(double Dividend, double Divisor) {
  return fmod(Dividend, Divisor);
}

double (*volatile Fallback)(double, double);

OUT double forwards(double Dividend, double Divisor) {
  if (Divisor == 0)
    return Fallback(Dividend, Divisor);
  return fmod(Dividend, Divisor);
}

OUT double sines(void *Block, double Angle) {
  free(Block);
  return sin(Angle) + sin(2 * Angle);
}

int main(void) {
  for (int Round = 0; Round < 20000; ++Round)
    Result = remains(Large, Small);
  for (int Round = 0; Round < 20000; ++Round)
    Result = sines(Nothing, Large);
  for (int Round = 0; Round < 20000; ++Round)
    Result = forwards(Large, Small);
}
