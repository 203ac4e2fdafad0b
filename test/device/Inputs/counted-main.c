// With counted-library.c: 1000 calls of weight, 3000 of square, 1 of alone.
#include <stdio.h>
#include <stdlib.h>

#pragma omp begin declare target
static inline int square(int Value) { return Value * Value; }
int weight(int Index) { return square(Index % 3); }
int alone(void) { return 7; }
#pragma omp end declare target

long fromLibrary(int Count);

int main(int Count, char **Arguments) {
  long Sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : Sum)
  for (int I = 0; I < 1000; ++I)
    Sum += weight(I);
#pragma omp target map(Sum)
  Sum += alone();
  printf("sum=%ld\n", Sum + fromLibrary(2000));
  fflush(stdout);
  if (Count > 1)
    abort();
}
