//===- Blocks.h - Following each block until it is freed ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The table of blocks says which path owns a block, and the threads' ledgers
// say how much each path holds.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_BLOCKS_H
#define CYGNET_HOST_HEAP_BLOCKS_H

#include "host/heap/BlockTable.h"
#include "host/heap/Ledger.h"
#include "host/threads/Part.h"

namespace cygnet::runtime {

inline BlockTable Blocks;

struct ThreadsBlocks {
  Ledger Accounts;
  BlockTable::LeafSupply Leaves;
};
using BlocksOfThread = PerThread<PartId::Heap, ThreadsBlocks>;

/// Returns null if the calling thread has not yet held or released a block.
inline ThreadsBlocks *callersBlocks() {
  return CallingThread ? BlocksOfThread::of(*CallingThread) : nullptr;
}

/// Turns CYGNET_HEAP on. Blocks that exist by now are never known.
void startFollowingBlocks(bool IsGlibcsAllocator);

void holdBlockSlowly(uintptr_t Address, uint64_t Bytes, Context Place,
                     const layout::Site &Allocator);
void releaseBlockSlowly(Block Freed);

/// Gives a new block to the path of \p Place or, where there is none, to a node
/// for \p Allocator at the top of the thread.
inline void holdBlock(uintptr_t Address, uint64_t Bytes, Context Place,
                      const layout::Site &Allocator) {
  ThreadsBlocks *Own = callersBlocks();
  Node *Owner = Place.knownNode();
  live::Account *Held =
      Own && Owner ? Own->Accounts.find(Owner->Figures->Number) : nullptr;
  if (Held && IsRecording.load() &&
      Blocks.putQuickly(Address, {Held->PathNumber, Bytes}))
    Own->Accounts.addBlock(*Held, Bytes);
  else
    holdBlockSlowly(Address, Bytes, Place, Allocator);
}

/// \p Freed has been taken from Blocks.
inline void releaseBlock(Block Freed) {
  ThreadsBlocks *Own = callersBlocks();
  if (live::Account *Held = Own ? Own->Accounts.find(Freed.Owner) : nullptr)
    Own->Accounts.removeBlock(*Held, Freed.Bytes);
  else
    releaseBlockSlowly(Freed);
}

/// Puts back a block that was taken from Blocks, but not freed after all.
void keepBlock(uintptr_t Address, Block Kept);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_BLOCKS_H
