//===- throwing.cpp - throwing COUNT: throws through 21 frames ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>

static volatile bool Fails = true;

// Other files could call these, so each must put the path right by itself.
template <int Depth> __attribute__((noinline)) long descend(long Value) {
  if constexpr (Depth > 1)
    return Value ^ descend<Depth - 1>(Value + 1) / 3;
  if (Fails)
    throw Value;
  return Value;
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return 2;
  long Sum = 0;
  for (long Count = std::atol(Argv[1]); Count > 0; --Count) {
    try {
      Sum += descend<21>(Count);
    } catch (long Thrown) {
      Sum += Thrown;
    }
  }
  std::printf("%ld\n", Sum);
}
