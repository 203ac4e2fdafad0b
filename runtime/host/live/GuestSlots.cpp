//===- GuestSlots.cpp - Live profiles for jailed children -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/live/GuestSlots.h"

#include "host/base/Random.h"

#include <sys/mman.h>
#include <unistd.h>

namespace cygnet::runtime::live {

bool GuestSlots::open(const Descriptor &File, uint64_t NewSlotBytes) {
  Table = reinterpret_cast<Shared<uint64_t> *>(File.map(TableBytes));
  // Under `mlockall`, each slot that is mapped from the table would be locked
  // too, and so faulted in whole.
  kernel(SYS_munlock, Table, TableBytes);
  UsableSlots = 0;
  if (Table && prefault(Table, (SlotCount + 1) * sizeof(*Table))) {
    if (NewSlotBytes)
      Table[SlotCount].store(NewSlotBytes);
    SlotBytes = Table[SlotCount].load() & -LargestPageBytes;
    uint64_t FileBytes =
        larger(kernel(SYS_lseek, File.number(), 0, SEEK_END), 0L);
    if (SlotBytes)
      UsableSlots = smaller<uint64_t>(
          lessOrZero(FileBytes, TableBytes) / SlotBytes, SlotCount);
  }
  if (!UsableSlots)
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
  void *Reached = nullptr;
  // Under `ulimit -v`, a mapping from the table up to the slot may be too
  // large, so this moves there in steps.
  for (uint64_t Left = TableBytes + Slot * SlotBytes, Step = Left; Left;) {
    // With an old size of 0, this maps the file anew and keeps the old mapping.
    long Start = kernel(SYS_mremap, Reached ? Reached : Table, 0,
                        Step + SlotBytes, MREMAP_MAYMOVE);
    if (Start < 0 && Step > SlotBytes) {
      Step = roundUp(Step / 2, LargestPageBytes);
      continue;
    }
    unmapMemory(Reached, SlotBytes);
    if (Start < 0)
      return nullptr;
    kernel(SYS_munmap, Start, Step);
    Reached = reinterpret_cast<void *>(Start + Step);
    Left -= Step;
    Step = smaller(Step, Left);
  }
  return static_cast<char *>(Reached);
}

bool GuestSlots::erase(char *Start) const {
  return kernel(SYS_madvise, Start, SlotBytes, MADV_REMOVE) == 0;
}

char *GuestSlots::take() {
  for (unsigned Slot = 0; Table && Slot < UsableSlots; ++Slot) {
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
