//===- Saturating.h - Subtraction that stops at 0 -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_SATURATING_H
#define CYGNET_SATURATING_H

#include <stdint.h>

namespace cygnet {

constexpr uint64_t lessOrZero(uint64_t Whole, uint64_t Part) {
  return Whole > Part ? Whole - Part : 0;
}

/// A counter can be negative, since the runtime may subtract what was counted
/// before a reset, or by another thread.
constexpr uint64_t atLeastZero(uint64_t Count) {
  return static_cast<int64_t>(Count) < 0 ? 0 : Count;
}

} // namespace cygnet

#endif // CYGNET_SATURATING_H
