// vectors ROUNDS: loops that the compiler vectorises, on arrays that fit the
// caches.

#include <stdio.h>
#include <stdlib.h>

enum { Capacity = 16384 };
static float First[Capacity], Second[Capacity];

__attribute__((noinline)) static void blend(float *restrict Into,
                                            const float *restrict From,
                                            float Weight, int Count) {
  for (int I = 1; I < Count - 1; ++I)
    Into[I] = Weight * (From[I - 1] + From[I + 1]) + 0.5F * From[I];
}

int main(int Count, char **Arguments) {
  int Length = Capacity - Count;
  for (int I = 0; I < Capacity; ++I)
    First[I] = Second[I] = (float)(1 + I % 7);
  for (int Round = Count > 1 ? atoi(Arguments[1]) : 1; Round--;) {
    blend(Second, First, 0.25F, Length);
    blend(First, Second, 0.25F, Length);
  }
  printf("%.2f\n", First[Capacity / 2]);
}
