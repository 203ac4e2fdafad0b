//===- heat.c - Heat spreads along a rod, on an OpenMP device -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <stdio.h>
#include <stdlib.h>

#pragma omp declare target
double average(double Left, double Right) { return (Left + Right) / 2; }

__attribute__((noinline)) void diffuse(double *To, const double *From,
                                       int Cells) {
  for (int I = 1; I < Cells - 1; ++I)
    To[I] = average(From[I - 1], From[I + 1]);
}
#pragma omp end declare target

__attribute__((noinline)) void step(double *Rod, double *Spare, int Cells) {
#pragma omp target map(tofrom : Rod[0 : Cells]) map(to : Spare[0 : Cells])
  {
    diffuse(Spare, Rod, Cells);
    diffuse(Rod, Spare, Cells);
  }
}

__attribute__((noinline)) double totalHeat(const double *Rod, int Cells) {
  double Total = 0;
  for (int I = 0; I < Cells; ++I)
    Total += Rod[I];
  return Total;
}

int main(int Argc, char **Argv) {
  enum { Cells = 100000 };
  static double Rod[Cells], Spare[Cells];
  Rod[0] = Spare[0] = 100;
  int Steps = Argc > 1 ? (int)strtol(Argv[1], NULL, 10) : 1;
  double Heat = 0;
  for (int I = 0; I < Steps; ++I) {
    step(Rod, Spare, Cells);
    Heat = totalHeat(Rod, Cells);
  }
  printf("heat: %.1f\n", Heat);
}
