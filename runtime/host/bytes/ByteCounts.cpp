//===- ByteCounts.cpp - The bytes of allocations and MPI calls ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/bytes/MpiBytes.h"
#include "host/threads/Fibers.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"
#include <errno.h>

using namespace cygnet;
using namespace cygnet::runtime;

/// This adds the bytes as if they were calls of the annex, so that the annex
/// gets an edge for later probes.
static void addBytes(uint64_t Bytes) {
  constexpr auto Kind = static_cast<uint8_t>(format::Tag::Bytes);
  if (Context::current().callFrequentCallee(layout::annexId(Kind), Bytes))
    return;
  Node *Call = currentNode();
  Node *Annex = Call ? findAnnex(*Call, Kind) : nullptr;
  if (Annex && mustAlwaysMiss(*Call))
    record(Annex->slowCalls(), Bytes);
  else if (Annex)
    countMiss(*Call, *Annex, Bytes);
}

void CYGNET_ENTRY(add_bytes)(uint64_t Bytes) {
  // A request for more than any machine has would swamp or wrap the sum.
  constexpr uint64_t ImpossibleBytes = uint64_t{1} << 48;
  if (Bytes < ImpossibleBytes)
    addBytes(Bytes);
}

void CYGNET_ENTRY(add_mpi_bytes)(const layout::MpiSignature *Signature,
                                 void *const *Symbols,
                                 const uint64_t *Arguments, uint64_t Status) {
  MpiCall Call{*Signature, Symbols, Arguments};
  if (!Context::current().collects() || !hasSucceeded(Call, Status))
    return;
  int SavedErrno = errno;
  addBytes(bytesOf(Call));
  errno = SavedErrno;
}
