//===- Allocators.h - What the allocation functions do --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_ALLOCATORS_H
#define CYGNET_ALLOCATORS_H

#include "cygnet/SiteKinds.h"
#include <stddef.h>

namespace cygnet::layout {

/// A block that is freed or resized is always the first argument.
enum class AllocatorAction : uint8_t {
  Allocate,
  /// The function stores the block through its first argument, and returns 0.
  AllocateInto,
  Reallocate,
  /// The function copies a string, whose length a second argument limits.
  Duplicate,
  Free,
  // C++'s operators, which may or may not call the functions of C.
  New,
  Delete,
};

struct Allocator {
  const char *Symbol;
  /// The name of its nodes, which its overloads share.
  const char *Name;
  AllocatorAction Action;
  /// A character for each argument. The block's size is the product of those
  /// that have an `s`.
  const char *Arguments;

  constexpr bool onlyFrees() const {
    return Action == AllocatorAction::Free || Action == AllocatorAction::Delete;
  }
  constexpr bool isOperator() const { return Action >= AllocatorAction::New; }
  constexpr uint8_t siteFlags() const {
    return onlyFrees() ? format::SiteFrees : format::SiteAllocates;
  }
};

inline constexpr Allocator Allocators[] = {
#define CYGNET_ALLOCATOR(Symbol, Name, Action, Arguments)                      \
  {#Symbol, Name, AllocatorAction::Action, Arguments},
#include "cygnet/Allocators.def"
};
inline constexpr size_t AllocatorCount = sizeof(Allocators) / sizeof(Allocator);

/// Returns the allocator whose calls have nodes with \p Symbol, or null. A call
/// of `strdup` is a library call like any other, with its allocation beneath
/// it.
template <typename String>
const Allocator *findAllocator(const String &Symbol) {
  for (const Allocator &Listed : Allocators)
    if (Symbol == Listed.Symbol && Listed.Action != AllocatorAction::Duplicate)
      return &Listed;
  return nullptr;
}

/// Bit N stands for element N of Allocators.
using AllocatorSet = uint64_t;
static_assert(AllocatorCount < 64);

/// Each argument and result of an allocator fits in one general register, so
/// any of them can be called with this type.
using AllocatorFunction = uintptr_t(uintptr_t, uintptr_t, uintptr_t);

} // namespace cygnet::layout

#endif // CYGNET_ALLOCATORS_H
