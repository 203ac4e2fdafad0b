//===- library-calls.cpp - library-calls malloc|mutex COUNT ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prints the nanoseconds of a malloc and free, or of a lock and unlock.
//===----------------------------------------------------------------------===//

#include "stopwatch.h"
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <thread>

static void allocate(long Count) {
  while (Count--) {
    void *volatile Block = std::malloc(48);
    std::free(Block);
  }
}

static void lock(long Count) {
  static std::mutex Uncontended;
  while (Count--)
    std::lock_guard<std::mutex> Held(Uncontended);
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  // Until a second thread has run, glibc locks without atomic instructions.
  std::thread([] {}).join();
  bool Allocates = std::string_view(Argv[1]) == "malloc";
  std::printf("%f\n", nanosecondsPerStep(Allocates ? allocate : lock,
                                         std::atol(Argv[2])));
}
