//===- library-calls.cpp - library-calls KIND COUNT -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prints the nanoseconds of a `malloc` and free, on one thread or on `two`, or
// of locking and unlocking a `mutex`. `small` and `large` keep their blocks.
//===----------------------------------------------------------------------===//

#include "stopwatch.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string_view>
#include <thread>

static void allocate(long Count) {
  while (Count--) {
    void *volatile Block = std::malloc(48);
    std::free(Block);
  }
}

static void allocateOnTwoThreads(long Count) {
  std::thread Other(allocate, Count);
  allocate(Count);
  Other.join();
}

static void keepBlocks(long Count, size_t LeastBytes) {
  while (Count--) {
    size_t Bytes = LeastBytes + Count % 100;
    void *volatile Block = std::malloc(Bytes);
    std::memset(Block, 1, Bytes);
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
  std::string_view Kind = Argv[1];
  if (Kind == "small" || Kind == "large") {
    keepBlocks(std::atol(Argv[2]), Kind == "small" ? 8 : 200'000'000);
    return 0;
  }
  // Until a second thread has run, glibc locks without atomic instructions.
  if (Kind == "mutex")
    std::thread([] {}).join();
  auto *Loop = Kind == "malloc" ? allocate
               : Kind == "two"  ? allocateOnTwoThreads
                                : lock;
  std::printf("%f\n", nanosecondsPerStep(Loop, std::atol(Argv[2])));
}
