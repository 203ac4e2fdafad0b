//===- LibraryCalls.cpp - What the probes of library calls call -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "cygnet/EntryPoints.h"
#include "host/library/LockHolders.h"
#include "host/library/MpiBytes.h"
#include "host/tree/Annexes.h"
#include "host/tree/ThreadLife.h"
#include <errno.h>

using namespace cygnet;
using namespace cygnet::runtime;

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

uint64_t CYGNET_ENTRY(mpi_type_size)(const layout::MpiSignature *Signature,
                                     void *const *Symbols, uint64_t Type,
                                     uint64_t *Cache) {
  constexpr unsigned SizeBits = layout::MpiCachedSizeBits;
  MpiCall Call{*Signature, Symbols, nullptr};
  int SavedErrno = errno;
  uint64_t Size = sizeOfType(Call, Type);
  if (!(Size >> SizeBits) && !(Type >> (64 - SizeBits)) &&
      isPredefinedType(Call, Type))
    storeProbeField(*Cache, Type << SizeBits | Size);
  errno = SavedErrno;
  return Size;
}

layout::LockSlots *CYGNET_ENTRY(find_locks)() { return &CYGNET_ENTRY(locks); }

void CYGNET_ENTRY(after_lock)(const void *Lock, uint32_t Outcome) {
  Context Place = Context::current();
  if (Outcome & layout::LockWasTaken)
    holdLock(Lock, Place);
  Node *Path = Place.collects() ? currentNode() : nullptr;
  DetailedNode *Tried = Path ? detailsOf(*Path) : nullptr;
  if (!Tried || Outcome == layout::LockWasTaken)
    return;
  record((*Tried)[Detail::LockTests]);
  if (Outcome & layout::LockWasTaken)
    record((*Tried)[Detail::LockTestsOk]);
}

layout::Edge *CYGNET_ENTRY(before_unlock)(const void *Lock) {
  return releaseLock(Lock).forProbe();
}

void CYGNET_ENTRY(after_relock)(const void *Lock, layout::Edge *Row) {
  if (Row)
    holdLock(Lock, Context::fromProbe(Row));
}
