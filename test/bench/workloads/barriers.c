// barriers ROUNDS: a thread on every core does uneven work between barriers.
// It prints the percentage of the threads' time that was not work.

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void compute(long Steps) {
  for (unsigned long Value = 1; Steps--;) {
    Value *= Value;
    __asm__ volatile("" : "+r"(Value));
  }
}

int main(int Count, char **Arguments) {
  long Rounds = Count > 1 ? atol(Arguments[1]) : 1;
  double Working = 0, Running = 0;
#pragma omp parallel reduction(+ : Working, Running)
  {
    double Start = omp_get_wtime();
    for (long Round = 0; Round < Rounds; ++Round) {
      double Before = omp_get_wtime();
      compute((Round + omp_get_thread_num()) % 2 ? 100000 : 50000);
      Working += omp_get_wtime() - Before;
#pragma omp barrier
    }
    Running = omp_get_wtime() - Start;
  }
  printf("%f\n", 100 * (Running - Working) / Running);
}
