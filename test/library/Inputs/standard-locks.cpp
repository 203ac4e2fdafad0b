// Takes each kind of C++ lock in each way, a known number of times. Then a
// thread waits for each of three locks, and prints for how many milliseconds.
#include "spin.h"
#include <cstdio>
#include <mutex>
#include <shared_mutex>
#include <thread>

using namespace std::chrono_literals;

std::mutex Plain;
std::recursive_mutex Nested;
std::timed_mutex Timed;
std::recursive_timed_mutex NestedTimed;
std::shared_mutex Shared;
std::shared_timed_mutex SharedTimed;
std::timed_mutex Blocking, WithDeadline;
std::shared_timed_mutex Read;

namespace {
struct OwnClock : std::chrono::steady_clock {
  using time_point = std::chrono::time_point<OwnClock, duration>;
  static inline int Readings = 0;
  OUT static time_point now() {
    ++Readings;
    return time_point(steady_clock::now().time_since_epoch());
  }
};
} // namespace

template <auto &Lock> OUT bool takeAndTry() {
  for (int I = 0; I < 3; ++I)
    std::lock_guard Held(Lock);
  std::unique_lock Held(Lock, std::try_to_lock);
  bool WasTaken = true;
  std::thread([&]() OUT { WasTaken = Lock.try_lock(); }).join();
  return Held && !WasTaken;
}

template <auto &Lock> OUT bool takeInTime() {
  std::unique_lock Held(Lock, 10s);
  bool WasTaken = true;
  std::thread([&]() OUT {
    WasTaken = Lock.try_lock_for(1ms) ||
               Lock.try_lock_until(std::chrono::system_clock::now());
  }).join();
  return Held && !WasTaken;
}

template <auto &Lock, typename... Limit> OUT void waitFor(Limit... Longest) {
  double Start = nowMs();
  std::unique_lock Held(Lock, Longest...);
  std::printf("%f\n", nowMs() - Start);
}

template <typename Guard, auto &Lock> OUT void hold(void (*Wait)()) {
  Guard Held(Lock);
  std::thread Waiter(Wait);
  SPIN_MS(400);
  Held.unlock();
  Waiter.join();
  SPIN_MS(300);
}

int main(int Count, char **) {
  if (Count > 1) {
    using Guard = std::unique_lock<std::timed_mutex>;
    hold<Guard, Blocking>([] { waitFor<Blocking>(); });
    hold<Guard, WithDeadline>([] { waitFor<WithDeadline>(60s); });
    hold<std::shared_lock<std::shared_timed_mutex>, Read>(
        [] { waitFor<Read>(60s); });
    return 0;
  }
  bool IsRight = takeAndTry<Plain>() && takeAndTry<Nested>() &&
                 takeAndTry<Timed>() && takeAndTry<NestedTimed>() &&
                 takeAndTry<Shared>() && takeAndTry<SharedTimed>() &&
                 takeInTime<Timed>() && takeInTime<NestedTimed>() &&
                 takeInTime<SharedTimed>();
  std::shared_lock First(SharedTimed), Second(SharedTimed, 10s),
      Third(SharedTimed, std::try_to_lock);
  std::unique_lock ByOwnClock(Timed, OwnClock::now() + 10s);
  std::printf("%d\n", OwnClock::Readings);
  return !(IsRight && Second && Third && ByOwnClock);
}
