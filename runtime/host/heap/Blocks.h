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
#include "host/tree/Context.h"

namespace cygnet::runtime {

inline BlockTable Blocks;

struct ThreadsBlocks {
  Ledger Accounts;
  BlockTable::LeafSupply Leaves;
  /// Holding a block of one of C's functions sets this. The interceptor of
  /// `operator new` clears it first, and so learns whether that called
  /// `malloc`.
  bool HasCalledC;
};

/// This is null until the calling thread has held or released a block.
inline __thread ThreadsBlocks *CallersBlocks;

/// Turns CYGNET_HEAP on. Blocks that exist by now are never known.
void startFollowingBlocks(bool IsGlibcsAllocator);

/// Gives a new block to the path of \p Place or, where there is none, to a node
/// for \p Allocator at the top of the thread.
[[gnu::noinline]] void holdBlock(uintptr_t Address, uint64_t Bytes,
                                 Context Place, const layout::Site &Allocator);

/// Forgets the block at \p Address, and returns it. Call this before the block
/// is freed, since another thread may then get its address.
[[gnu::noinline]] Block releaseBlock(uintptr_t Address);

/// Undoes releaseBlock for a block that was not freed after all.
[[gnu::noinline]] void keepBlock(uintptr_t Address, Block Kept);

// These two do the same in the usual case, with no call. Otherwise they do
// nothing, and return false.

inline bool holdQuickly(uintptr_t Address, uint64_t Bytes, const Node &Owner,
                        bool IsOfC) {
  ThreadsBlocks *Own = CallersBlocks;
  live::Account *Held =
      Own ? Own->Accounts.find(Owner.Figures->Number) : nullptr;
  return Held && IsRecording.load() &&
         Blocks.putQuickly(Address, {Held->PathNumber, Bytes}, [&] {
           Own->HasCalledC = IsOfC;
           return Own->Accounts.addQuickly(*Held, Bytes);
         });
}

inline bool releaseQuickly(uintptr_t Address, Block &Released) {
  return Blocks.takeQuickly(Address, [&](Block Freed) {
    ThreadsBlocks *Own = CallersBlocks;
    live::Account *Held = Own ? Own->Accounts.find(Freed.Owner) : nullptr;
    Released = Freed;
    return Held && Own->Accounts.removeQuickly(*Held, Freed.Bytes);
  });
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_BLOCKS_H
