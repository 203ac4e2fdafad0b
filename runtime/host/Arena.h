//===- Arena.h - The runtime's memory -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Nothing is ever freed, so any thread may keep reading what it once found.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_ARENA_H
#define CYGNET_HOST_ARENA_H

#include "host/System.h"

namespace cygnet::runtime {

/// Guards every change to the shape of the profile. Counting needs no lock.
extern Mutex Structure;

enum class Need : uint8_t {
  /// May use only part of CYGNET_MAX_MEMORY, so that counting can go on after.
  Optional,
  Essential,
};

/// Zeroed memory on cache lines of its own, or null at the limit. Needs
/// Structure held, or a single thread.
void *allocate(size_t Bytes, Need Level);

/// Counts memory that the caller maps by itself towards the limit.
void chargeMemory(size_t Bytes);

template <typename Type> Type *create(Need Level, size_t Count = 1) {
  return static_cast<Type *>(allocate(Count * sizeof(Type), Level));
}

/// False if allocate() is sure to fail. Needs no lock.
bool hasRoom(size_t Bytes, Need Level);

uint64_t memoryUsed();

} // namespace cygnet::runtime

#endif // CYGNET_HOST_ARENA_H
