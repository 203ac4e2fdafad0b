//===- stencil.c - stencil SWEEPS: one short parallel region each ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <stdio.h>
#include <stdlib.h>

enum { Side = 192 };
typedef double Grid[Side][Side];

__attribute__((noinline)) static void relaxRow(Grid To, Grid From, int Y) {
  for (int X = 1; X < Side - 1; ++X)
    To[Y][X] =
        (From[Y - 1][X] + From[Y + 1][X] + From[Y][X - 1] + From[Y][X + 1]) / 4;
}

static void sweep(Grid To, Grid From) {
#pragma omp parallel for
  for (int Y = 1; Y < Side - 1; ++Y)
    relaxRow(To, From, Y);
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return 2;
  static Grid Grids[2];
  // No cell starts at zero, which would pass through slow denormal numbers.
  for (int Y = 0; Y < Side; ++Y)
    for (int X = 0; X < Side; ++X)
      Grids[0][Y][X] = Grids[1][Y][X] = Y ? 1 : 100;
  for (long I = 0, Sweeps = atol(Argv[1]); I < Sweeps; ++I)
    sweep(Grids[(I + 1) % 2], Grids[I % 2]);
  printf("%f\n", Grids[0][Side / 2][Side / 2]);
}
