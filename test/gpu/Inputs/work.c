#include <omp.h>
#include <stdio.h>

#define DEVICE
#define HOOK
#pragma omp begin declare target
#include "work.h"
static unsigned Values[Items];
#pragma omp end declare target

int main(void) {
  double LeastSeconds = 1e9;
  for (int Round = 0; Round < Rounds; ++Round) {
    double Start = omp_get_wtime();
#pragma omp target teams distribute parallel for
    for (int I = 0; I < Items; ++I)
      Values[I] = scramble(I);
    double Seconds = omp_get_wtime() - Start;
    LeastSeconds = Seconds < LeastSeconds ? Seconds : LeastSeconds;
  }
  unsigned Last, Entered, Left;
#pragma omp target map(from : Last, Entered, Left)
  Last = Values[Items - 1], Entered = Entries, Left = Exits;
  printf("%u %u %u %.1f\n", Last, Entered, Left, LeastSeconds * 1e6);
}
