//===- GuestSlots.h - Live profiles for jailed children -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// After `chroot`, a forked child can make no file for its live profile. So a
// process that gives up its rights first makes one sparse file of slots:
//
//   table | slot 0 | slot 1 | ...
//
// A child that saves to that process's held file is a *guest*. It inherits the
// mapping of the table, and reaches a slot from there by `mremap`. The next
// process that finds a guest dead saves what is left, and frees its slot.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LIVE_GUESTSLOTS_H
#define CYGNET_HOST_LIVE_GUESTSLOTS_H

#include "host/live/View.h"

namespace cygnet::runtime::live {

class GuestSlots {
public:
  static constexpr unsigned SlotCount = 1023;
  /// The table has a page for itself.
  static constexpr uint64_t TableBytes = LargestPageBytes;

  static constexpr uint64_t fileBytes(uint64_t SlotBytes) {
    return TableBytes + SlotCount * SlotBytes;
  }

  /// Maps the table of \p File, which is new if \p NewSlotBytes is given.
  /// Returns false if that fails.
  bool open(const Descriptor &File, uint64_t NewSlotBytes = 0);
  void close();

  AddressRange range() const { return {Table, TableBytes}; }
  uint64_t slotBytes() const { return SlotBytes; }

  /// Call this first in a forked child.
  void restartInChild();

  /// Takes a free slot for this process, and returns its mapping or null.
  char *take();

  /// Calls \p Finish with the profile of each guest that has ended, or of every
  /// guest if \p HaveAllEnded. Frees the slot if \p Finish returns true.
  /// Returns whether all those slots were freed.
  template <typename Function>
  bool finishEnded(bool HaveAllEnded, Function Finish) PASSES_LOCKS_ON {
    bool AreAllFree = true;
    for (unsigned Slot = 0; Table && Slot < UsableSlots; ++Slot) {
      uint64_t Guest = Table[Slot].load();
      if (!Guest || !(HaveAllEnded || hasEnded(Guest)) ||
          !Table[Slot].exchangeIf(Guest, ownName()))
        continue;
      char *Start = mapSlot(Slot);
      bool IsFree = Start && prefault(Start, sizeof(Header)) &&
                    Finish(View(Start, SlotBytes)) && erase(Start);
      unmapMemory(Start, SlotBytes);
      Table[Slot].store(IsFree ? 0 : Guest);
      AreAllFree &= IsFree;
    }
    return AreAllFree;
  }

private:
  uint64_t ownName() const;
  bool hasEnded(uint64_t Guest) const;
  char *mapSlot(unsigned Slot) const;
  bool erase(char *Start) const;

  /// Each slot's guest is named by its pid and by PidNamespace; 0 is none. The
  /// word after the last slot's holds SlotBytes.
  Shared<uint64_t> *Table = nullptr;
  uint64_t SlotBytes = 0, UsableSlots = 0;
  /// This tells PID namespaces apart, since a pid is valid only in its own.
  uint32_t PidNamespace = 0;
};

} // namespace cygnet::runtime::live

#endif // CYGNET_HOST_LIVE_GUESTSLOTS_H
