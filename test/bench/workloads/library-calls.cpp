//===- library-calls.cpp - library-calls malloc|long|mutex COUNT ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prints the nanoseconds of a malloc and free, in a short or a long loop, or of
// a lock and unlock.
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

/// In a loop of this length, the probes are too far apart to share their rows.
static void allocateInLongLoop(long Count) {
  while (Count--) {
    void *volatile Block = std::malloc(48);
    if (!Block) {
#pragma clang loop unroll(full)
      for (int Round = 0; Round < 100; ++Round)
        Block = nullptr;
    }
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
  std::string_view Kind = Argv[1];
  auto *Loop = Kind == "malloc" ? allocate
               : Kind == "long" ? allocateInLongLoop
                                : lock;
  std::printf("%f\n", nanosecondsPerStep(Loop, std::atol(Argv[2])));
}
