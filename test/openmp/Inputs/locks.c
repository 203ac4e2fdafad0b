// Takes each kind of lock in each way, a known number of times.
#include "spin.h"
#include <omp.h>

static omp_lock_t Plain;
static omp_nest_lock_t Nested;
static int (*volatile TestThroughPointer)(omp_lock_t *) = omp_test_lock;

OUT void holder(void) {
  omp_set_lock(&Plain);
  omp_set_nest_lock(&Nested);
  omp_set_nest_lock(&Nested);
  omp_test_nest_lock(&Nested);
#pragma omp barrier
#pragma omp barrier
  SPIN_MS(100);
  for (int I = 0; I < 3; ++I)
    omp_unset_nest_lock(&Nested);
  omp_unset_lock(&Plain);
}

OUT void waiter(void) {
#pragma omp barrier
  for (int I = 0; I < 4; ++I)
    omp_test_lock(&Plain), omp_test_nest_lock(&Nested);
  TestThroughPointer(&Plain);
#pragma omp barrier
  omp_set_lock(&Plain);
  omp_unset_lock(&Plain);
}

int main(void) {
  omp_init_lock(&Plain);
  omp_init_nest_lock(&Nested);
#pragma omp parallel num_threads(2)
  {
    omp_get_thread_num() ? waiter() : holder();
#pragma omp critical(tally)
    KEEP();
  }
  for (int I = 0; I < 7; ++I)
    if (omp_test_lock(&Plain))
      omp_unset_lock(&Plain);
#ifdef ORDERED
#pragma omp parallel for ordered num_threads(2)
  for (int I = 0; I < 10; ++I) {
#pragma omp ordered
    KEEP();
  }
#endif
  omp_destroy_lock(&Plain);
  omp_destroy_nest_lock(&Nested);
}
