//===- Arena.cpp - The runtime's memory -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Arena.h"
#include "host/base/System.h"
#include <sys/mman.h>

namespace cygnet::runtime {

Mutex StructureLock;

static constexpr size_t CacheLineBytes = 64;
static constexpr size_t FirstChunkBytes = size_t{1} << 20;
static constexpr size_t HugePageBytes = size_t{2} << 20;

static BumpAllocator SmallObjects;
static Shared<uint64_t> UsedBytes;
static Shared<uint64_t> LimitBytes{DefaultMemoryLimit};

void setMemoryLimit(uint64_t Bytes) { LimitBytes.store(Bytes); }
uint64_t memoryLimit() { return LimitBytes.load(); }
uint64_t memoryUsed() { return UsedBytes.load(); }
void chargeMemory(size_t Bytes) { UsedBytes.add(Bytes); }

static size_t wholeCacheLines(size_t Bytes) {
  return (Bytes + CacheLineBytes - 1) & ~(CacheLineBytes - 1);
}

static uint64_t limitFor(Priority Level) {
  uint64_t Limit = memoryLimit();
  if (Level == Priority::Essential)
    return Limit;
  return Limit - (Level == Priority::Low ? Limit / 2 : Limit / 4);
}

bool hasRoom(size_t Bytes, Priority Level) {
  return memoryUsed() + wholeCacheLines(Bytes) <= limitFor(Level);
}

/// Page faults would be most of what a new path costs. Huge pages avoid them,
/// but would multiply the memory of a small profile.
static bool wantsHugePages() { return memoryUsed() > 4 * HugePageBytes; }

static void *mapInHugePages(size_t Bytes) {
  auto *Start = static_cast<char *>(mapMemory(Bytes + HugePageBytes));
  if (!Start)
    return nullptr;
  size_t Before = -reinterpret_cast<uintptr_t>(Start) % HugePageBytes;
  unmapMemory(Start, Before);
  unmapMemory(Start + Before + Bytes, HugePageBytes - Before);
  kernel(SYS_madvise, Start + Before, Bytes, MADV_HUGEPAGE);
  return Start + Before;
}

struct alignas(CacheLineBytes) BumpAllocator::Chunk {
  /// This goes past RoomBytes once the chunk is full.
  Shared<size_t> TakenBytes;
  size_t RoomBytes;
};

char *BumpAllocator::take(size_t Bytes) {
  for (;;) {
    Chunk *Last = Current.load();
    if (size_t Offset = Last ? Last->TakenBytes.add(Bytes) : 0;
        Last && Offset + Bytes <= Last->RoomBytes)
      return reinterpret_cast<char *>(Last + 1) + Offset;
    bool IsHuge = wantsHugePages();
    size_t ChunkBytes = IsHuge ? HugePageBytes : FirstChunkBytes;
    auto *Next = static_cast<Chunk *>(IsHuge ? mapInHugePages(ChunkBytes)
                                             : mapMemory(ChunkBytes));
    if (!Next)
      return nullptr;
    Next->RoomBytes = ChunkBytes - sizeof(Chunk) - TailBytes;
    if (!Current.exchangeIf(Last, Next))
      unmapMemory(Next, ChunkBytes);
  }
}

void *allocate(size_t Bytes, Priority Level) {
  if (!hasRoom(Bytes, Level))
    return nullptr;
  Bytes = wholeCacheLines(Bytes);
  void *Start = nullptr;
  // Another thread may have taken the room meanwhile.
  if (UsedBytes.add(Bytes) + Bytes <= limitFor(Level))
    Start = Bytes > FirstChunkBytes / 4 ? mapMemory(Bytes)
                                        : SmallObjects.take(Bytes);
  if (!Start)
    UsedBytes.add(-Bytes);
  return Start;
}

} // namespace cygnet::runtime
