//===- ByteCounts.cpp - The bytes of allocations and MPI calls ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/threads/Fibers.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

using namespace cygnet;
using namespace cygnet::runtime;

/// This adds the bytes as if they were calls of the annex, so that the annex
/// gets an edge for later probes.
void CYGNET_ENTRY(add_bytes)(uint64_t Bytes) {
  // A request for more than any machine has would swamp or wrap the sum.
  constexpr uint64_t ImpossibleBytes = uint64_t{1} << 48;
  if (Bytes >= ImpossibleBytes)
    return;
  constexpr auto Kind = static_cast<uint8_t>(format::Tag::Bytes);
  if (Context::current().followEdge(callersTree(), layout::annexId(Kind),
                                    Bytes))
    return;
  Node *Call = currentNode();
  Node *Annex = Call ? findAnnex(*Call, Kind) : nullptr;
  if (Annex)
    countWithoutEdge(*Call, *Annex, Bytes);
}
