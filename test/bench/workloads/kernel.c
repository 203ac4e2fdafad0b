//===- kernel.c - Prints the least ms that a target region takes ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <math.h>
#include <omp.h>
#include <stdio.h>

enum { Count = 1 << 24 };
static double Values[Count];

#pragma omp declare target
static double iterate(double Value) {
  for (int I = 0; I < 50; ++I)
    Value = Value * Value + 0.125;
  return Value;
}
#pragma omp end declare target

int main(void) {
  double Least = INFINITY;
  double *Data = Values;
#pragma omp target data map(tofrom : Data[0 : Count])
  for (int Round = 0; Round < 20; ++Round) {
    double Start = omp_get_wtime();
#pragma omp target teams distribute parallel for
    for (int I = 0; I < Count; ++I)
      Data[I] = iterate(Data[I]);
    double Taken = omp_get_wtime() - Start;
    Least = Taken < Least ? Taken : Least;
  }
  printf("%f\n", Least * 1e3);
  return Values[0] == 0;
}
