//===- HandleTable.h - A hash table for MPI's handles ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_MPI_HANDLETABLE_H
#define CYGNET_HOST_MPI_HANDLETABLE_H

#include "host/base/Arena.h"
#include "host/base/Random.h"

namespace cygnet::runtime {

/// A handle, and a rank if the handle is a communicator.
struct HandleKey {
  uint64_t Handle = 0;
  int Rank = 0;
};

/// A hash table with linear probing. Erasing moves later entries back, so a
/// table whose keys come and go does not grow. The caller does the locking, and
/// zero bytes are an empty table.
template <typename Value> class HandleTable {
public:
  /// The result is valid until the table changes.
  Value *find(HandleKey Key) {
    Slot *Found = Count ? &slotFor(Key) : nullptr;
    return Found && Found->IsUsed ? &Found->Content : nullptr;
  }

  /// Adds or replaces an entry. Returns false at the memory limit.
  bool put(HandleKey Key, const Value &Content) {
    if (2 * Count >= Capacity && !find(Key) && !grow())
      return false;
    Slot &Place = slotFor(Key);
    Count += !Place.IsUsed;
    Place = {Key.Handle, Key.Rank, true, Content};
    return true;
  }

  void erase(HandleKey Key) {
    if (!find(Key))
      return;
    size_t Hole = &slotFor(Key) - Slots;
    for (size_t Next = wrap(Hole + 1); Slots[Next].IsUsed;
         Next = wrap(Next + 1))
      if (wrap(Next - homeOf(Slots[Next].key())) >= wrap(Next - Hole)) {
        Slots[Hole] = Slots[Next];
        Hole = Next;
      }
    Slots[Hole].IsUsed = false;
    --Count;
  }

  void clear() {
    for (size_t Index = 0; Count && Index < Capacity; ++Index)
      Slots[Index].IsUsed = false;
    Count = 0;
  }

  template <typename Visitor> void forEach(Visitor Visit) {
    for (size_t Index = 0; Index < Capacity; ++Index)
      if (Slots[Index].IsUsed)
        Visit(Slots[Index].Content);
  }

  size_t size() const { return Count; }

private:
  struct Slot {
    uint64_t Handle;
    int Rank;
    bool IsUsed;
    Value Content;

    HandleKey key() const { return {Handle, Rank}; }
  };

  size_t wrap(size_t Index) const { return Index & (Capacity - 1); }
  size_t homeOf(HandleKey Key) const {
    return wrap(mixBits(mixBits(Key.Handle) + Key.Rank));
  }
  /// Returns the slot of \p Key, or the empty one where it would go.
  Slot &slotFor(HandleKey Key) {
    size_t Index = homeOf(Key);
    while (Slots[Index].IsUsed &&
           (Slots[Index].Handle != Key.Handle || Slots[Index].Rank != Key.Rank))
      Index = wrap(Index + 1);
    return Slots[Index];
  }

  bool grow() {
    HandleTable Larger;
    Larger.Capacity = Capacity ? 2 * Capacity : 16;
    Larger.Slots = create<Slot>(Priority::Low, Larger.Capacity);
    if (!Larger.Slots)
      return false;
    for (size_t Index = 0; Index < Capacity; ++Index)
      if (Slots[Index].IsUsed)
        Larger.slotFor(Slots[Index].key()) = Slots[Index];
    Larger.Count = Count;
    *this = Larger;
    return true;
  }

  Slot *Slots = nullptr;
  size_t Capacity = 0, Count = 0;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_MPI_HANDLETABLE_H
