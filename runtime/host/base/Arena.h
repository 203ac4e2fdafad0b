//===- Arena.h - The runtime's memory -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Nothing is ever freed, so any thread may keep reading what it once found.
// Allocating takes no lock, and so needs no system call to block signals.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_ARENA_H
#define CYGNET_HOST_BASE_ARENA_H

#include "host/base/Lock.h"
#include "host/base/System.h"
#include <stddef.h>

namespace cygnet::runtime {

/// This guards the lists and tables that all threads share.
extern Mutex StructureLock;

/// Hands out consecutive pieces of chunks of zeroed memory.
class BumpAllocator {
public:
  /// Each chunk ends in \p TailBytes of zeros that are never handed out.
  constexpr explicit BumpAllocator(size_t TailBytes = 0)
      : TailBytes(TailBytes) {}

  /// Returns null at the end of the address space.
  char *take(size_t Bytes);

  /// Abandons the current chunk if it is a huge page, since the child's first
  /// write would copy the whole page.
  void restartInChild();

private:
  struct Chunk;

  bool addChunk(Chunk *Full);

  Shared<Chunk *> Current;
  size_t TailBytes;
};

/// How much of CYGNET_MAX_MEMORY may be in use after an allocation.
enum class Priority : uint8_t {
  /// Half: this is for detail that must not push call paths out.
  Low,
  /// Three quarters, so that counting by function can go on after.
  Normal,
  /// This is for edges, which only make counting quick. They may have 3/16 of
  /// the limit, and do not count against the two above.
  Cache,
  /// All of it.
  Essential,
};

inline constexpr uint64_t DefaultMemoryLimit = uint64_t{256} << 20;
void setMemoryLimit(uint64_t Bytes);
uint64_t memoryLimit();
uint64_t memoryUsed();

/// Returns false if allocate() is sure to fail.
bool hasRoom(size_t Bytes, Priority Level);

/// Counts \p Bytes towards the limit, or returns false if they do not fit.
bool reserveMemory(size_t Bytes, Priority Level);

/// Returns zeroed memory on cache lines of its own, or null at the limit.
void *allocate(size_t Bytes, Priority Level);

/// Counts memory that the caller maps by itself towards the limit.
void chargeMemory(size_t Bytes);

/// The static memory that serves once the system refuses more.
AddressRange reserveRange();

/// Notes a mapping for releaseAllMemory.
void keepUntilUnloaded(void *Start, size_t Bytes);

/// Unmaps all memory. Call this only when no code of the runtime can run any
/// more.
void releaseAllMemory();

/// A forked child has the whole limit for itself, since the memory in use is
/// shared with its parent.
void restartArenaInChild();

/// No constructor runs, so zero bytes must make a valid \p Type.
template <typename Type> Type *create(Priority Level, size_t Count = 1) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an element may be a pointer.
  return static_cast<Type *>(allocate(Count * sizeof(Type), Level));
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_ARENA_H
