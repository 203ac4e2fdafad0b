// Each function's share of the sampled time is within 3 points of what the
// program measures for itself. Sleeping counts, and is not interrupted.

// RUN: %{scratch}
// RUN: cygnet cc clang -O2 %s -o app && %{undisturbed} ./app > measured.txt
// RUN: cygnet export --format=folded . > sampled.txt
// RUN: %{python} %S/Inputs/shares.py measured.txt sampled.txt

#include "work.h"
#include <unistd.h>

OUT int sixty(void) {
  SPIN_MS(600);
  return 0;
}
OUT int thirty(void) { return usleep(300000); }
OUT int ten(void) {
  SPIN_MS(100);
  return 0;
}

int main(void) {
  int (*const Parts[])(void) = {sixty, thirty, ten};
  const char *Names[] = {"sixty", "thirty", "ten"};
  for (int I = 0; I < 3; ++I) {
    double Start = nowMs();
    if (Parts[I]())
      return 1;
    printf("main;%s %f\n", Names[I], nowMs() - Start);
  }
}
