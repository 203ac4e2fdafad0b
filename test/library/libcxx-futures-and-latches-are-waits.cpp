// With libc++, the wait for a future or a latch is a library call, and none of
// the program's own time. A deferred future's function hangs beneath its wait.
//
// REQUIRES: libcxx, native
// RUN: %{scratch}
// RUN: clang++ %{profile} -O2 -std=c++20 %s %{libcxx} -o app && ./app
// RUN: %{figures} --library . "total('forValue') > 150 > wall('forValue')" \
// RUN:   "total('forVoid') > 150 > wall('forVoid')" \
// RUN:   "total('forShared') > 150 > wall('forShared')" \
// RUN:   "total('forLatch') > 150 > wall('forLatch')" \
// RUN:   "off_cpu('std::__assoc_sub_state::__sub_wait') > 150" \
// RUN:   "max(row['held_ns'] for row in locks) < 150e6"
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
