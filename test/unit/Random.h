//===- Random.h - Seeded choices for property tests -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_TEST_UNIT_RANDOM_H
#define CYGNET_TEST_UNIT_RANDOM_H

#include <random>
#include <string>
#include <vector>

class Random {
public:
  explicit Random(unsigned Seed) : Engine(Seed) {}

  size_t below(size_t Limit) { return Engine() % Limit; }
  uint64_t word() { return Engine(); }
  std::string oneOf(const std::vector<std::string> &Choices) {
    return Choices[below(Choices.size())];
  }
  /// From 1 to \p Most of \p Parts, joined.
  std::string text(const std::vector<std::string> &Parts, size_t Most) {
    std::string Text;
    for (size_t Count = 1 + below(Most); Count--;)
      Text += oneOf(Parts);
    return Text;
  }

private:
  std::mt19937_64 Engine;
};

#endif // CYGNET_TEST_UNIT_RANDOM_H
