//===- Random.h - Cheap pseudo-random numbers -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_RANDOM_H
#define CYGNET_HOST_BASE_RANDOM_H

#include <stdint.h>

namespace cygnet::runtime {

/// A linear congruential generator with Knuth's constants.
class Random {
public:
  constexpr explicit Random(uint64_t Seed = 0) : State(Seed) {}

  /// \p Limit must be from 1 to 2^32.
  uint64_t below(uint64_t Limit) {
    State = State * 6364136223846793005ULL + 1442695040888963407ULL;
    return (State >> 32) % Limit;
  }

private:
  uint64_t State;
};

/// Spreads the bits of \p Value over the whole word, for a hash table.
constexpr uint64_t mixBits(uint64_t Value) {
  uint64_t Product = Value * 0x9e3779b97f4a7c15;
  return Product ^ Product >> 32;
}

/// Returns \p Hash unchanged for an empty text.
inline uint64_t hashText(const char *Text, uint64_t Hash = 0) {
  for (; *Text; ++Text)
    Hash = mixBits(Hash + static_cast<unsigned char>(*Text));
  return Hash;
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_RANDOM_H
