//===- ByteCounts.cpp - The bytes of library calls ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/threads/EdgeCounters.h"

void CYGNET_ENTRY(add_bytes)(uint64_t Bytes) {
  // A request for more than any machine has would swamp or wrap the sum.
  constexpr uint64_t ImpossibleBytes = uint64_t{1} << 48;
  if (Bytes < ImpossibleBytes)
    cygnet::runtime::addThroughEdge(cygnet::format::Tag::Bytes, Bytes);
}
