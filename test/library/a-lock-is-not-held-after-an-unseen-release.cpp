// The runtime reads each kind of lock in its own way, to notice a release by
// code without probes. Locks that stay taken are held for all 400 ms, also
// where one guard takes two kinds.
//
// REQUIRES: libcxx, native
// DEFINE: %{held} = %{figures} --library . "len(locks) == 11" \
// DEFINE:   "all((row['held_ns'] < 150e6) == ('Lost' in row['name']) for row in locks)" \
// DEFINE:   "max(row['held_ns'] for row in locks) > 600e6"
// RUN: %{scratch}
// RUN: cygnet cc clang++ -O2 -g %s -o app && ./app && %{held}
// RUN: %{scratch}
// RUN: cygnet cc clang++ -O0 -g %s %{libcxx} -o app && ./app && %{held}

#include "spin.h"
#include <mutex>
#include <shared_mutex>

std::timed_mutex LostTimed, Timed;
std::recursive_timed_mutex LostNested, Nested;
std::shared_mutex LostWritten, Written, First;
std::shared_timed_mutex LostRead, Read;
pthread_rwlock_t LostInC = PTHREAD_RWLOCK_INITIALIZER,
                 InC = PTHREAD_RWLOCK_INITIALIZER;
std::mutex Second;

OUT __attribute__((no_instrument_function)) void release() {
  LostTimed.unlock();
  LostNested.unlock();
  LostWritten.unlock();
  LostRead.unlock_shared();
  pthread_rwlock_unlock(&LostInC);
}

int main() {
  LostTimed.lock();
  LostNested.lock();
  LostWritten.lock();
  LostRead.lock_shared();
  pthread_rwlock_wrlock(&LostInC);
  release();
  std::lock_guard A(Timed);
  std::lock_guard B(Nested);
  std::lock_guard C(Written);
  std::shared_lock D(Read);
  pthread_rwlock_rdlock(&InC);
  std::scoped_lock Both(First, Second);
  SPIN_MS(400);
}
