//===- Arena.cpp - The runtime's memory -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Arena.h"
#include "host/base/Caveats.h"
#include "host/base/System.h"
#include <sys/mman.h>

namespace cygnet::runtime {

Mutex StructureLock;

static constexpr size_t CacheLineBytes = 64;
static constexpr size_t FirstChunkBytes = size_t{1} << 20;

static BumpAllocator SmallObjects;
/// Once the system refuses memory, these chunks serve what is essential.
static constexpr size_t ReserveChunks = 4, ReserveChunkBytes = 256 << 10;
alignas(CacheLineBytes) static char Reserve[ReserveChunks][ReserveChunkBytes];
static Shared<size_t> ReserveChunksTaken;
static Shared<uint64_t> UsedBytes, CacheBytes;
static Shared<uint64_t> LimitBytes{DefaultMemoryLimit};

void setMemoryLimit(uint64_t Bytes) { LimitBytes.store(Bytes); }
uint64_t memoryLimit() { return LimitBytes.load(); }
uint64_t memoryUsed() { return UsedBytes.load(); }
void chargeMemory(size_t Bytes) { UsedBytes.add(Bytes); }

AddressRange reserveRange() {
  // The first and last pages may have other variables too.
  constexpr uintptr_t LargestPage = 64 << 10;
  uintptr_t Start = roundUp(reinterpret_cast<uintptr_t>(Reserve), LargestPage);
  return {reinterpret_cast<void *>(Start), sizeof(Reserve) - LargestPage};
}

/// This has room for all the mappings under the default limit.
static struct {
  void *Start;
  size_t Bytes;
} LastingMappings[1024];
static Shared<size_t> LastingMappingCount;

void keepUntilUnloaded(void *Start, size_t Bytes) {
  size_t Index = LastingMappingCount.add(1);
  if (Index < sizeof(LastingMappings) / sizeof(*LastingMappings))
    LastingMappings[Index] = {Start, Bytes};
}

void releaseAllMemory() {
  for (auto [Start, Bytes] : LastingMappings)
    unmapMemory(Start, Bytes);
}

static size_t wholeCacheLines(size_t Bytes) {
  return (Bytes + CacheLineBytes - 1) & ~(CacheLineBytes - 1);
}

static uint64_t limitFor(Priority Level) {
  uint64_t Limit = memoryLimit();
  if (Level == Priority::Essential)
    return ReserveChunksTaken.load() > ReserveChunks ? 0 : Limit;
  if (ReserveChunksTaken.load())
    return 0;
  if (Level == Priority::Cache)
    return smaller(memoryUsed() + lessOrZero(Limit / 16 * 3, CacheBytes.load()),
                   Limit - Limit / 16);
  return Limit - (Level == Priority::Low ? Limit / 2 : Limit / 4) +
         smaller(CacheBytes.load(), Limit / 16 * 3);
}

bool hasRoom(size_t Bytes, Priority Level) {
  return memoryUsed() + wholeCacheLines(Bytes) <= limitFor(Level);
}

bool reserveMemory(size_t Bytes, Priority Level) {
  if (!hasRoom(Bytes, Level))
    return false;
  // Another thread may have taken the room meanwhile.
  bool Fits = UsedBytes.add(Bytes) + Bytes <= limitFor(Level);
  if (!Fits)
    UsedBytes.add(-Bytes);
  else if (Level == Priority::Cache)
    CacheBytes.add(Bytes);
  return Fits;
}

/// Page faults would be most of what a new path costs. A huge page avoids them,
/// but would multiply the memory of a small profile, so this returns null while
/// the profile is small.
static void *mapHugePageIfWorthIt() {
  void *Start = memoryUsed() > 4 * HugePageBytes
                    ? mapAligned(HugePageBytes, PROT_READ | PROT_WRITE)
                    : nullptr;
  if (Start)
    kernel(SYS_madvise, Start, HugePageBytes, MADV_HUGEPAGE);
  return Start;
}

struct alignas(CacheLineBytes) BumpAllocator::Chunk {
  /// This goes past RoomBytes once the chunk is full.
  Shared<size_t> TakenBytes;
  size_t RoomBytes;
};

bool BumpAllocator::addChunk(Chunk *Full) {
  size_t Bytes = HugePageBytes;
  void *Start = mapHugePageIfWorthIt();
  if (!Start)
    Start = mapMemory(Bytes = FirstChunkBytes);
  bool IsMapped = Start;
  if (!IsMapped) {
    addCaveat(CaveatCode::OutOfAddresses);
    size_t Index = ReserveChunksTaken.add(1);
    if (Index >= ReserveChunks)
      return false;
    Start = Reserve[Index];
    Bytes = ReserveChunkBytes;
  }
  auto *Added = static_cast<Chunk *>(Start);
  Added->RoomBytes = Bytes - sizeof(Chunk) - TailBytes;
  bool IsUsed = Current.exchangeIf(Full, Added);
  if (IsMapped)
    (IsUsed ? keepUntilUnloaded : unmapMemory)(Added, Bytes);
  return true;
}

char *BumpAllocator::take(size_t Bytes) {
  for (;;) {
    Chunk *Last = Current.load();
    if (size_t Offset = Last ? Last->TakenBytes.add(Bytes) : 0;
        Last && Offset + Bytes <= Last->RoomBytes)
      return reinterpret_cast<char *>(Last + 1) + Offset;
    if (!addChunk(Last))
      return nullptr;
  }
}

void BumpAllocator::restartInChild() {
  if (Chunk *Last = Current.load(); Last && Last->RoomBytes > FirstChunkBytes)
    Current.store(nullptr);
}

void restartArenaInChild() {
  SmallObjects.restartInChild();
  UsedBytes.store(0);
  CacheBytes.store(0);
}

void *allocate(size_t Bytes, Priority Level) {
  Bytes = wholeCacheLines(Bytes);
  if (!reserveMemory(Bytes, Level))
    return nullptr;
  bool IsLarge = Bytes > FirstChunkBytes / 4;
  void *Start = IsLarge ? mapMemory(Bytes) : SmallObjects.take(Bytes);
  if (!Start)
    UsedBytes.add(-Bytes);
  else if (IsLarge)
    keepUntilUnloaded(Start, Bytes);
  return Start;
}

} // namespace cygnet::runtime
