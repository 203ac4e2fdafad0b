// Each function's share of the sampled time is within 3 points of what the
// program measures for itself. Sleeping counts, and is not interrupted. On a
// busy machine, a few looks place the time without a core, so a quarter of that
// time is allowed on top.

// RUN: %{scratch}
// RUN: clang %{profile} -O2 %s -o app && ./app > measured.txt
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
    double Start = nowMs(), StartCpu = cpuMs();
    if (Parts[I]())
      return 1;
    double Ms = nowMs() - Start;
    double WithoutCoreMs = Parts[I] == thirty ? 0 : Ms - (cpuMs() - StartCpu);
    printf("main;%s %f %f\n", Names[I], Ms, WithoutCoreMs);
  }
}
