// An exception or a cancellation that leaves a library call leaves its node
// too, also where the function that catches has no probe.

// RUN: %{scratch} && echo 'function:unprobed=skip' > app.list
// RUN: cygnet cc clang++ -O2 %{arg}list=app.list %s -o app && ./app
// RUN: %{paths} --library | sort | FileCheck %s
// RUN: cygnet cc clang++ -O0 %{arg}list=app.list %s -o app && ./app
// RUN: %{paths} --library | sort | FileCheck %s

// CHECK:     {{^}}main;after 1
// CHECK:     {{^}}main;operator new 1
// CHECK:     {{^}}main;operator new;giveUp 1
// CHECK:     {{^}}main;probed;after 1
// CHECK:     {{^}}main;probed;operator new 1
// CHECK:     {{^}}main;pthread_join 1
// CHECK:     {{^}}sleeper;{{(Cleanup::~Cleanup;)?}}after 1
// CHECK:     {{^}}sleeper;pause 1
// CHECK-NOT: after

#include "spin.h"
#include <new>
#include <pthread.h>
#include <unistd.h>

void *volatile Block;
volatile size_t TooMuch = size_t{1} << 62;

OUT void after() { KEEP(); }
OUT void giveUp() { throw std::bad_alloc(); }

#define TRY_TO_ALLOCATE                                                        \
  try {                                                                        \
    Block = operator new(TooMuch);                                             \
  } catch (std::bad_alloc &) {                                                 \
    after();                                                                   \
  }

OUT void probed(){TRY_TO_ALLOCATE} OUT void unprobed() { TRY_TO_ALLOCATE }

struct Cleanup {
  ~Cleanup() { after(); }
};

void *sleeper(void *) {
  Cleanup AtEnd;
  pause();
  return nullptr;
}

int main() {
  std::set_new_handler(giveUp);
  probed();
  unprobed();
  pthread_t Thread;
  void *Result = nullptr;
  pthread_create(&Thread, nullptr, sleeper, nullptr);
  pthread_cancel(Thread);
  pthread_join(Thread, &Result);
  return Result != PTHREAD_CANCELED;
}
