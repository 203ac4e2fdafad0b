//===- BlockTable.h - The owner and the size of each heap block -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This is shadow memory: a radix tree from an address to an entry of 4 bytes,
// with one entry for each granule of 32 bytes.
//
//   heap      | block of 40 bytes     | block of 2,000 bytes ...
//   granule   0           1           2           3    4    5    6
//   entry     path 7, 40  -           path 9, *   the number 2,000
//
// An entry has the block's owner, the half of the granule in which it starts,
// and its size. A large block keeps its size in the entries of its next
// granules, whose owner is 0.
//
// glibc's blocks start at least 32 bytes apart. Those of other allocators may
// start 8 bytes apart, so each of the four offsets in a granule then has a
// *plane* of entries. Either way, no two blocks that exist at one time share an
// entry, and threads need no lock and no atomic instruction.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_HEAP_BLOCKTABLE_H
#define CYGNET_HOST_HEAP_BLOCKTABLE_H

#include "host/base/System.h"

namespace cygnet::runtime {

struct Block {
  /// The number of the path that allocated it, or 0 for no block.
  uint32_t Owner = 0;
  uint64_t Bytes = 0;

  explicit operator bool() const { return Owner; }
};

class BlockTable {
public:
  static constexpr uint32_t OwnerLimit = 1 << 21;

  /// Each thread takes its leaves from a supply of its own, which starts as
  /// zeros.
  struct LeafSupply {
    char *Next, *End;
  };

  /// \p MayReserve is asked before the table takes more memory.
  void start(bool AreBlocksFarApart, bool (*MayReserve)(size_t Bytes));

  /// Forgets all blocks. A forked child must call this before any other method.
  void restartInChild() { Root.store(nullptr); }
  void clear();

  /// Returns the block that starts at \p Address, which may be any number.
  Block find(uintptr_t Address) const {
    bool CanBeBlock =
        Address % (PlaneMask ? 8 : 16) == 0 && !(Address >> AddressBits);
    return CanBeBlock ? read(entryAt(Address), Address) : Block();
  }

  /// Removes and returns the block at an address that an allocator has
  /// returned, if the table has it.
  Block take(uintptr_t Address) {
    Entry *Found = entryAt(Address);
    Block Taken = read(Found, Address);
    if (Taken)
      Found->store(0);
    return Taken;
  }

  // The next two functions make no call. They do nothing and return false
  // unless the block is small, and \p Accepts returns true.

  /// \p Accepts gets the block. Returns true also if there is none.
  template <typename Function>
  bool takeQuickly(uintptr_t Address, Function Accepts) {
    Entry *Found = entryAt(Address);
    uint32_t Bits = Found ? Found->load() : 0;
    if (__builtin_expect(!(Bits >> OwnerShift), false))
      return true;
    // This is too large also if the block starts in the granule's other half.
    uint32_t Bytes = (Bits ^ halfOf(Address)) & (UpperHalfBit | LargeBytes);
    if (Bytes >= LargeBytes || !Accepts(Block{Bits >> OwnerShift, Bytes}))
      return false;
    Found->store(0);
    return true;
  }

  /// This also fails unless the block's entry exists and is free.
  template <typename Function>
  bool putQuickly(uintptr_t Address, Block Added, Function Accepts) {
    Entry *Found = Added.Bytes < LargeBytes ? entryAt(Address) : nullptr;
    if (!Found || Found->load() >> OwnerShift || !Accepts())
      return false;
    Found->store(encode(Address, Added));
    return true;
  }

  /// Adds a block whose owner is below OwnerLimit, and returns false if there
  /// is no memory for that. A block whose entry it takes has been freed unseen,
  /// and is stored in \p Replaced.
  bool put(uintptr_t Address, Block Added, LeafSupply &Leaves, Block &Replaced);

private:
  using Entry = Shared<uint32_t>;

  static constexpr unsigned GranuleShift = 5, LeafShift = 15, BranchShift = 30,
                            AddressBits = 48, PlaneCount = 4;
  static constexpr unsigned OwnerShift = 11;
  static constexpr uint32_t LargeBytes = 1023, UpperHalfBit = 1024;
  /// The entries that have the size of a large block.
  static constexpr unsigned SizeEntries = 5;

  struct Leaf {
    Entry Entries[1 << (LeafShift - GranuleShift)];
  };
  struct Branch {
    Shared<Leaf *> Leaves[1 << (BranchShift - LeafShift)][PlaneCount];
  };
  struct Trunk {
    Shared<Branch *> Branches[1 << (AddressBits - BranchShift)];
  };

  static size_t bitsOf(uintptr_t Address, unsigned First, unsigned End) {
    return Address >> First & ((size_t{1} << (End - First)) - 1);
  }
  static Shared<Branch *> &branchOf(Trunk &All, uintptr_t Address) {
    return All.Branches[bitsOf(Address, BranchShift, AddressBits)];
  }
  Shared<Leaf *> &leafOf(Branch &Part, uintptr_t Address) const {
    return Part.Leaves[bitsOf(Address, LeafShift, BranchShift)]
                      [Address >> 3 & PlaneMask];
  }
  static uint32_t halfOf(uintptr_t Address) {
    return (Address & 16) * (UpperHalfBit / 16);
  }
  static uint32_t encode(uintptr_t Address, Block Added) {
    return Added.Owner << OwnerShift | halfOf(Address) |
           smaller<uint64_t>(Added.Bytes, LargeBytes);
  }

  Entry *entryAt(uintptr_t Address) const {
    Trunk *All = Root.load();
    Branch *Part = All ? branchOf(*All, Address).load() : nullptr;
    Leaf *Page = Part ? leafOf(*Part, Address).load() : nullptr;
    if (!Page)
      return nullptr;
    return &Page->Entries[bitsOf(Address, GranuleShift, LeafShift)];
  }

  Block read(const Entry *Found, uintptr_t Address) const {
    uint32_t Bits = Found ? Found->load() : 0;
    if (!(Bits >> OwnerShift) || (Bits & UpperHalfBit) != halfOf(Address))
      return {};
    uint32_t Bytes = Bits & LargeBytes;
    return {Bits >> OwnerShift,
            Bytes == LargeBytes ? readLargeSize(Address) : Bytes};
  }

  uint64_t readLargeSize(uintptr_t Address) const;
  Entry *findOrAddEntry(uintptr_t Address, LeafSupply &Leaves);

  Shared<Trunk *> Root;
  uintptr_t PlaneMask = 0;
  bool (*MayReserve)(size_t) = nullptr;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_HEAP_BLOCKTABLE_H
