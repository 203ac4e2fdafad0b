//===- Arena.cpp - The runtime's memory -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Arena.h"
#include "host/Settings.h"

namespace cygnet::runtime {

Mutex Structure;

static constexpr size_t CacheLine = 64;
static constexpr size_t ChunkBytes = size_t{1} << 20;

static char *Free;
static size_t FreeBytes;
static uint64_t Used;

static size_t wholeLines(size_t Bytes) {
  return (Bytes + CacheLine - 1) & ~(CacheLine - 1);
}

bool hasRoom(size_t Bytes, Need Level) {
  uint64_t Limit = Configured.MaxMemory;
  if (Level == Need::Optional)
    Limit -= Limit / 4;
  return readShared(Used) + wholeLines(Bytes) <= Limit;
}

void *allocate(size_t Bytes, Need Level) {
  if (!hasRoom(Bytes, Level))
    return nullptr;
  Bytes = wholeLines(Bytes);
  void *Start = nullptr;
  if (Bytes > ChunkBytes / 4) {
    Start = mapMemory(Bytes);
  } else {
    if (Bytes > FreeBytes) {
      Free = static_cast<char *>(mapMemory(ChunkBytes));
      FreeBytes = Free ? ChunkBytes : 0;
    }
    if ((Start = Free)) {
      Free += Bytes;
      FreeBytes -= Bytes;
    }
  }
  if (Start)
    chargeMemory(Bytes);
  return Start;
}

void chargeMemory(size_t Bytes) { publish(Used, Used + Bytes); }

uint64_t memoryUsed() { return readShared(Used); }

} // namespace cygnet::runtime
