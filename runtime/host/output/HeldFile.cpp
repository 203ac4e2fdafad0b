//===- HeldFile.cpp - Saving without a path or a descriptor ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/HeldFile.h"

#include "host/base/Arena.h"
#include "host/base/System.h"
#include "host/base/Text.h"

#include <initializer_list>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace cygnet::runtime {

using format::HeldAlignment;
using format::HeldHeader;
using format::HeldRegion;

/// A store to a mapping raises SIGBUS if the disk is full or the file was cut.
/// From Linux 5.14 on, this gets an error in its place.
static bool canWrite(const void *Start, size_t Bytes) {
  constexpr int PopulateWrite = 23;
  uintptr_t Skipped = reinterpret_cast<uintptr_t>(Start) % getauxval(AT_PAGESZ);
  long Result = kernel(SYS_madvise, static_cast<const char *>(Start) - Skipped,
                       Skipped + Bytes, PopulateWrite);
  return Result != -EFAULT && Result != -ENOMEM;
}

/// The mapping takes at most this part of a limit on addresses.
static constexpr uint64_t AddressLimitDivisor = 16;

/// The file cannot grow later, so it has room for a profile at the memory
/// limit, and for all the regions that it has outgrown. Only what is written
/// takes up disk space.
static uint64_t chooseFileBytes() {
  constexpr uint64_t LeastBytes = 1 << 20, MostBytes = 1 << 30;
  uint64_t Bytes = smaller(larger(memoryLimit() / 2, LeastBytes), MostBytes);
  return smaller(Bytes, smaller(softLimit(RLIMIT_FSIZE),
                                softLimit(RLIMIT_AS) / AddressLimitDivisor));
}

int HeldFile::map(long Descriptor, const format::Process &Maker) {
  constexpr uint64_t FewestBytes = 4 * HeldAlignment;
  long Start = -EFBIG;
  // Under `mlockall`, the limit on locked memory refuses a large mapping.
  for (FileBytes = chooseFileBytes(); FileBytes >= FewestBytes;
       FileBytes /= 16) {
    Start = kernel(SYS_mmap, 0, FileBytes, PROT_READ | PROT_WRITE, MAP_SHARED,
                   Descriptor, 0);
    if (Start >= 0)
      break;
  }
  if (Start < 0)
    return static_cast<int>(-Start);
  Header = reinterpret_cast<HeldHeader *>(Start);
  Own = {};
  kernel(SYS_munlock, Start, FileBytes);
  // Reading ahead would fill memory and disk with zeros.
  kernel(SYS_madvise, Start, FileBytes, MADV_RANDOM);
  if (long Result = kernel(SYS_ftruncate, Descriptor, FileBytes))
    return static_cast<int>(-Result);
  if (!canWrite(Header, sizeof(HeldHeader)))
    return ENOSPC;
  *Header = {{}, Maker.Pid, Maker.BirthTicks, Maker.RunId, HeldAlignment};
  copyBytes(Header->Magic, format::HeldMagic, sizeof(format::HeldMagic));
  return 0;
}

void HeldFile::unmap() {
  unmapMemory(Header, FileBytes);
  Header = nullptr;
}

bool HeldFile::isHalfFull() const {
  return !canWrite(Header, sizeof(HeldHeader)) ||
         loadProbeField(Header->UsedBytes) > FileBytes / 2;
}

void HeldFile::shrinkFor(uint64_t AddressLimit) {
  uint64_t KeptBytes = AddressLimit / AddressLimitDivisor;
  auto *Start = reinterpret_cast<char *>(Header);
  for (Region Used : {Own.Latest, Own.Spare})
    if (Used.Start)
      KeptBytes = larger<uint64_t>(
          KeptBytes, reinterpret_cast<char *>(Used.Start) - Start + Used.Bytes);
  KeptBytes = (KeptBytes | (getauxval(AT_PAGESZ) - 1)) + 1;
  if (KeptBytes >= FileBytes)
    return;
  unmapMemory(Start + KeptBytes, FileBytes - KeptBytes);
  FileBytes = KeptBytes;
}

static uint64_t addAcrossProcesses(uint64_t &Field, uint64_t Amount) {
  return __atomic_fetch_add(&Field, Amount, __ATOMIC_RELAXED);
}

int HeldFile::growSpareRegion(uint64_t NeededBytes) {
  if (!canWrite(Header, sizeof(HeldHeader)))
    return ENOSPC;
  uint64_t Bytes = (2 * NeededBytes + HeldAlignment) & -HeldAlignment;
  bool MayFit = Bytes <= advance(loadProbeField(Header->UsedBytes), FileBytes);
  uint64_t Offset = MayFit ? addAcrossProcesses(Header->UsedBytes, Bytes) : 0;
  auto *Start = reinterpret_cast<HeldRegion *>(
      reinterpret_cast<char *>(Header) + smaller(Offset, FileBytes));
  if (!Offset || Offset % HeldAlignment || Bytes > advance(Offset, FileBytes) ||
      !canWrite(Start, NeededBytes)) {
    addAcrossProcesses(Header->Refusals, 1);
    return ENOSPC;
  }
  if (!Own.Writer)
    Own.Writer = addAcrossProcesses(Header->Writers, 1) + 1;
  *Start = {Bytes, Own.Writer};
  if (Own.WrittenBytes)
    copyBytes(Start + 1, Own.Spare.Start + 1, Own.WrittenBytes);
  Own.Spare = {Start, Bytes};
  return 0;
}

int HeldFile::append(const char *Data, size_t Size) {
  uint64_t NeededBytes = sizeof(HeldRegion) + Own.WrittenBytes + Size;
  if (NeededBytes > Own.Spare.Bytes) {
    if (int Error = growSpareRegion(NeededBytes))
      return Error;
  } else if (!canWrite(Own.Spare.Start, NeededBytes)) {
    return ENOSPC;
  }
  storeProbeField(Own.Spare.Start->ProfileBytes, 0);
  copyBytes(reinterpret_cast<char *>(Own.Spare.Start + 1) + Own.WrittenBytes,
            Data, Size);
  Own.WrittenBytes += Size;
  return 0;
}

Sink HeldFile::beginSave() {
  Own.WrittenBytes = 0;
  return {[](void *File, const char *Data, size_t Size) {
            return static_cast<HeldFile *>(File)->append(Data, Size);
          },
          this};
}

void HeldFile::endSave() {
  Region Written = Own.Spare;
  Written.Start->Serial = ++Own.Serial;
  storeProbeField(Written.Start->ProfileBytes, Own.WrittenBytes);
  Own.Spare = Own.Latest;
  Own.Latest = Written;
}

} // namespace cygnet::runtime
