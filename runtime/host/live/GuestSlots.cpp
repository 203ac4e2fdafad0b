//===- GuestSlots.cpp - Live profiles for jailed children -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/live/GuestSlots.h"

#include "host/base/Random.h"

#include <sys/mman.h>

namespace cygnet::runtime::live {

bool GuestSlots::open(const Descriptor &File, uint64_t FileBytes) {
  SlotBytes = advance(TableBytes, FileBytes) / SlotCount & -LargestPageBytes;
  Table = reinterpret_cast<Shared<uint64_t> *>(SlotBytes ? File.map(TableBytes)
                                                         : nullptr);
  // Under `mlockall`, each slot that is reached from here would be filled.
  kernel(SYS_munlock, Table, TableBytes);
  if (Table && !prefault(Table, SlotCount * sizeof(*Table)))
    close();
  return Table;
}

void GuestSlots::close() {
  unmapMemory(Table, TableBytes);
  Table = nullptr;
}

void GuestSlots::restartInChild() {
  // A parent in another namespace has no pid in this one.
  if (Table && kernel(SYS_getppid) <= 0)
    PidNamespace = mixBits(monotonicNs() + PidNamespace) | 1;
}

uint64_t GuestSlots::ownName() const {
  return uint64_t{PidNamespace} << 32 |
         static_cast<uint32_t>(kernel(SYS_getpid));
}

bool GuestSlots::hasEnded(uint64_t Guest) const {
  auto Pid = static_cast<int32_t>(Guest);
  return Guest >> 32 == PidNamespace && Pid > 0 &&
         kernel(SYS_kill, Pid, 0) == -ESRCH;
}

char *GuestSlots::mapSlot(unsigned Slot) const {
  uint64_t Offset = TableBytes + Slot * SlotBytes;
  // With an old size of 0, this maps the file anew and keeps the old mapping.
  long Start = kernel(SYS_mremap, Table, 0, Offset + SlotBytes, MREMAP_MAYMOVE);
  if (Start < 0)
    return nullptr;
  kernel(SYS_munmap, Start, Offset);
  return reinterpret_cast<char *>(Start + Offset);
}

bool GuestSlots::erase(char *Start) const {
  return kernel(SYS_madvise, Start, SlotBytes, MADV_REMOVE) == 0;
}

char *GuestSlots::take() {
  for (unsigned Slot = 0; Table && Slot < SlotCount; ++Slot) {
    if (Table[Slot].load() || !Table[Slot].exchangeIf(0, ownName()))
      continue;
    char *Start = mapSlot(Slot);
    if (!Start)
      Table[Slot].store(0);
    return Start;
  }
  return nullptr;
}

} // namespace cygnet::runtime::live
