// With either standard library, the wait for a future or a latch is a wait, and
// none of the program's own time. A deferred future's function hangs beneath
// that wait, and holds no lock. Each wait takes 300 ms.
//
// REQUIRES: libcxx, native
// DEFINE: %{waits} = %{figures} --library . \
// DEFINE:   "total('forValue') > 150 > wall('forValue')" \
// DEFINE:   "total('forVoid') > 150 > wall('forVoid')" \
// DEFINE:   "total('forShared') > 150 > wall('forShared')" \
// DEFINE:   "total('forLatch') > 150 > wall('forLatch')" \
// DEFINE:   "sum(row['self_ns'] for row in functions if row['wait']) > 1000e6" \
// DEFINE:   "all(row['held_ns'] < 150e6 for row in locks)"
// RUN: %{scratch}
// RUN: cygnet cc clang++ -O2 -std=c++20 %s -o app && ./app && %{waits}
// RUN: %{scratch}
// RUN: cygnet cc clang++ -O2 -std=c++20 %s %{libcxx} -o app && ./app && %{waits}
// RUN: %{paths} --library | FileCheck %s
// CHECK-DAG: main;{{(.*;)?}}std::__assoc_sub_state::__sub_wait;{{.*}};work 1
// CHECK-DAG: main;std::__call_once;{{.*}};work 1

#include "spin.h"
#include <future>
#include <latch>
#include <thread>

OUT int work() {
  SPIN_MS(300);
  return 0;
}

OUT void forValue(std::future<int> Result) { Result.get(); }
OUT void forVoid(std::future<void> Result) { Result.get(); }
OUT void forShared(const std::shared_future<void> &Result) { Result.get(); }
OUT void forLatch(std::latch &Done) { Done.wait(); }

int main() {
  forValue(std::async(std::launch::async, work));
  forVoid(std::async(std::launch::async, [] { work(); }));
  forShared(std::async(std::launch::async, [] { work(); }));
  std::latch Done(1);
  std::thread Worker([&] { Done.count_down(1 + work()); });
  forLatch(Done);
  Worker.join();
  std::once_flag Once;
  std::call_once(Once, work);
  return std::async(std::launch::deferred, work).get();
}
