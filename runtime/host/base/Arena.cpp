//===- Arena.cpp - The runtime's memory -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/base/Arena.h"
#include "host/base/System.h"

namespace cygnet::runtime {

Mutex StructureLock;

static constexpr size_t CacheLineBytes = 64;
static constexpr size_t ChunkBytes = size_t{1} << 20;

static char *FreeStart GUARDED_BY(StructureLock);
static size_t FreeBytes GUARDED_BY(StructureLock);
static Shared<uint64_t> UsedBytes;
static Shared<uint64_t> LimitBytes{DefaultMemoryLimit};

void setMemoryLimit(uint64_t Bytes) { LimitBytes.store(Bytes); }
uint64_t memoryLimit() { return LimitBytes.load(); }
uint64_t memoryUsed() { return UsedBytes.load(); }
void chargeMemory(size_t Bytes) { UsedBytes.add(Bytes); }

static size_t wholeCacheLines(size_t Bytes) {
  return (Bytes + CacheLineBytes - 1) & ~(CacheLineBytes - 1);
}

bool hasRoom(size_t Bytes, Priority Level) {
  uint64_t Limit = memoryLimit();
  if (Level != Priority::Essential)
    Limit -= Level == Priority::Low ? Limit / 2 : Limit / 4;
  return memoryUsed() + wholeCacheLines(Bytes) <= Limit;
}

void *allocate(size_t Bytes, Priority Level) {
  if (!hasRoom(Bytes, Level))
    return nullptr;
  Bytes = wholeCacheLines(Bytes);
  void *Start = nullptr;
  if (Bytes > ChunkBytes / 4) {
    Start = mapMemory(Bytes);
  } else {
    if (Bytes > FreeBytes) {
      FreeStart = static_cast<char *>(mapMemory(ChunkBytes));
      FreeBytes = FreeStart ? ChunkBytes : 0;
    }
    if ((Start = FreeStart)) {
      FreeStart += Bytes;
      FreeBytes -= Bytes;
    }
  }
  if (Start)
    chargeMemory(Bytes);
  return Start;
}

} // namespace cygnet::runtime
