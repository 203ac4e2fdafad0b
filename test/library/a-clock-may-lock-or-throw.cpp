// A lock with a deadline calls the program's clock. The clock's own lock keeps
// its count and name, and an exception from the clock ends the wait.
//
// REQUIRES: libcxx, native
// DEFINE: %{check} = %{figures} --library . "lock('[mutex Timed]')['set'] == 10" \
// DEFINE:   "lock('[mutex Clocks.First]')['set'] == $(cat readings.txt) >= 10" \
// DEFINE:   "lock('[mutex Busy]')['blamed_ns'] < 100e6"
// RUN: %{scratch}
// RUN: cygnet cc clang++ -O2 -g %s -o app && ./app > readings.txt && %{check}
// RUN: %{scratch}
// RUN: cygnet cc clang++ -O2 -g %s %{libcxx} -o app && ./app > readings.txt && %{check}

#include "spin.h"
#include <cstdio>
#include <mutex>
#include <thread>

std::timed_mutex Timed, Busy;
struct guarded_by_mutex {
  std::mutex First, Second;
} Clocks;
int Readings;

template <bool Throws> struct Clock : std::chrono::system_clock {
  using time_point = std::chrono::time_point<Clock, duration>;
  static time_point now() {
    if (Throws)
      throw 0;
    std::lock_guard Held(Clocks.First);
    ++Readings;
    return {};
  }
};

int main() {
  constexpr std::chrono::seconds Second(1);
  for (int I = 0; I < 10; ++I)
    std::unique_lock Held(Timed, Clock<false>::time_point(Second));
  std::lock_guard Held(Busy);
  std::thread([&] {
    try {
      std::unique_lock Never(Busy, Clock<true>::time_point(Second));
    } catch (int) {
      SPIN_MS(300);
    }
  }).join();
  std::printf("%d\n", Readings);
}
