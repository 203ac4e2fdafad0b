//===- HeldFile.cpp - Saving without a path or a descriptor ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/HeldFile.h"

#include "host/base/System.h"
#include "host/base/Text.h"
#include "host/files/ProfileSum.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

namespace cygnet::runtime {

using format::HeldAlignment;
using format::HeldHeader;
using format::HeldRegion;

/// The mapping takes at most RLIMIT_AS divided by this.
static constexpr uint64_t AddressLimitDivisor = 16;

/// The file cannot grow later, so it has room for a profile at the memory
/// limit, and for all the regions that it has outgrown. Only what is written
/// takes up disk space.
static uint64_t chooseFileBytes(uint64_t MemoryLimit) {
  constexpr uint64_t LeastBytes = 1 << 20, MostBytes = 1 << 30;
  uint64_t Bytes = smaller(larger(MemoryLimit / 2, LeastBytes), MostBytes);
  return smaller(Bytes, smaller(softLimit(RLIMIT_FSIZE),
                                softLimit(RLIMIT_AS) / AddressLimitDivisor));
}

int HeldFile::create(long Descriptor, const format::Process &Maker) {
  constexpr uint64_t FewestBytes = 4 * HeldAlignment;
  long Start = -EFBIG;
  // Under `mlockall`, the limit on locked memory refuses a large mapping.
  for (FileBytes = chooseFileBytes(Maker.MemoryLimit); FileBytes >= FewestBytes;
       FileBytes /= 16) {
    Start = kernel(SYS_mmap, 0, FileBytes, PROT_READ | PROT_WRITE, MAP_SHARED,
                   Descriptor, 0);
    if (Start >= 0)
      break;
  }
  if (Start < 0)
    return static_cast<int>(-Start);
  Header = reinterpret_cast<HeldHeader *>(Start);
  kernel(SYS_munlock, Start, FileBytes);
  // Reading ahead would fill memory and disk with zeros.
  kernel(SYS_madvise, Start, FileBytes, MADV_RANDOM);
  if (long Result = kernel(SYS_ftruncate, Descriptor, FileBytes))
    return static_cast<int>(-Result);
  if (!prefault(Header, sizeof(HeldHeader)))
    return ENOSPC;
  *Header = {{}, Maker.Pid, Maker.BirthTicks, Maker.RunId, HeldAlignment};
  copyBytes(Header->Magic, format::HeldMagic, sizeof(format::HeldMagic));
  return 0;
}

void HeldFile::unmap() {
  unmapMemory(Header, FileBytes);
  Header = nullptr;
}

bool HeldFile::open(const Descriptor &File, uint64_t RunId) {
  struct stat Status{};
  kernel(SYS_fstat, File.number(), &Status);
  FileBytes = Status.st_size;
  Header = reinterpret_cast<HeldHeader *>(
      FileBytes > HeldAlignment ? File.map(FileBytes) : nullptr);
  kernel(SYS_madvise, Header, FileBytes, MADV_RANDOM);
  if (Header &&
      (!areEqual(Header->Magic, format::HeldMagic, sizeof(Header->Magic)) ||
       Header->RunId != RunId))
    unmap();
  return Header;
}

void HeldFile::shrinkFor(uint64_t AddressLimit) {
  uint64_t KeptBytes =
      roundUp(larger(AddressLimit / AddressLimitDivisor,
                     isSafeToRead() ? loadProbeField(Header->UsedBytes)
                                    : HeldAlignment),
              LargestPageBytes);
  if (!KeptBytes || KeptBytes >= FileBytes)
    return;
  unmapMemory(reinterpret_cast<char *>(Header) + KeptBytes,
              FileBytes - KeptBytes);
  FileBytes = KeptBytes;
}

static uint64_t addAcrossProcesses(uint64_t &Field, uint64_t Amount) {
  return __atomic_fetch_add(&Field, Amount, __ATOMIC_RELAXED);
}

format::Text HeldFile::Region::profile() const {
  return {reinterpret_cast<const char *>(Start + 1),
          smaller(loadProbeField(Start->ProfileBytes), Bytes - sizeof(*Start))};
}

/// Someone may have cut the file short, and a load would then raise SIGBUS.
bool HeldFile::isSafeToRead() const {
  return prefault(Header, sizeof(HeldHeader)) &&
         prefault(reinterpret_cast<char *>(Header) +
                      lessOrZero(
                          smaller(loadProbeField(Header->UsedBytes), FileBytes),
                          sizeof(int)),
                  1);
}

template <typename Visitor> void HeldFile::forEachRegion(Visitor Visit) const {
  uint64_t End = smaller(loadProbeField(Header->UsedBytes), FileBytes);
  for (uint64_t Offset = HeldAlignment; Offset + HeldAlignment <= End;) {
    auto *Start = reinterpret_cast<HeldRegion *>(
        reinterpret_cast<char *>(Header) + Offset);
    uint64_t Bytes = loadProbeField(Start->Bytes);
    if (!Bytes || Bytes % HeldAlignment || Bytes > FileBytes - Offset)
      return;
    Visit(Region{Start, Bytes}, loadProbeField(Start->Writer));
    Offset += Bytes;
  }
}

HeldFile::Region HeldFile::latestOf(uint64_t Writer) const {
  Region Latest{};
  forEachRegion([&](Region Found, uint64_t Owner) {
    if (Owner == Writer && Found.profile().Size &&
        (!Latest.Start || Found.Start->Serial > Latest.Start->Serial))
      Latest = Found;
  });
  return Latest;
}

static void releaseRegion(HeldRegion &Unused) {
  storeProbeField(Unused.ProfileBytes, 0);
  storeProbeField(Unused.Serial, 0);
  storeProbeField(Unused.Writer, format::FreeWriter);
}

void HeldFile::release(uint64_t Writer, const HeldRegion *Kept) const {
  forEachRegion([&](Region Found, uint64_t Owner) {
    if (Owner == Writer && Found.Start != Kept)
      releaseRegion(*Found.Start);
  });
}

HeldFile::Region HeldFile::takeRegion(uint64_t Bytes) const {
  Region Taken{};
  forEachRegion([&](Region Found, uint64_t Owner) {
    if (!Taken.Start && Owner == format::FreeWriter && Found.Bytes == Bytes &&
        exchangeProbeField(Found.Start->Writer, Owner, Saving.Writer))
      Taken = Found;
  });
  // Setting a region's length claims it, so no process leaves a gap by dying.
  while (!Taken.Start) {
    uint64_t Offset = loadProbeField(Header->UsedBytes);
    auto *Start = reinterpret_cast<HeldRegion *>(
        reinterpret_cast<char *>(Header) + smaller(Offset, FileBytes));
    if (Offset % HeldAlignment || Bytes > lessOrZero(FileBytes, Offset) ||
        !prefault(Start, sizeof(*Start)))
      return {};
    if (exchangeProbeField(Start->Bytes, uint64_t{0}, Bytes)) {
      Taken = {Start, Bytes};
      storeProbeField(Start->Writer, Saving.Writer);
    }
    exchangeProbeField(Header->UsedBytes, Offset,
                       Offset + loadProbeField(Start->Bytes));
  }
  return Taken;
}

int HeldFile::append(const char *Data, size_t Size) {
  if (!Saving.Writer)
    return ENOSPC;
  uint64_t NeededBytes = sizeof(HeldRegion) + Saving.WrittenBytes + Size;
  Region Outgrown = Saving.Target;
  // With lengths that are powers of two, a free region often fits.
  if (NeededBytes > Outgrown.Bytes)
    Saving.Target = takeRegion(larger(
        HeldAlignment, uint64_t{2} << (63 - __builtin_clzll(NeededBytes))));
  if (!Saving.Target.Start || !prefault(Saving.Target.Start, NeededBytes)) {
    addAcrossProcesses(Header->Refusals, 1);
    return ENOSPC;
  }
  auto *Profile = reinterpret_cast<char *>(Saving.Target.Start + 1);
  if (Outgrown.Start && Outgrown.Start != Saving.Target.Start) {
    copyBytes(Profile, Outgrown.Start + 1, Saving.WrittenBytes);
    releaseRegion(*Outgrown.Start);
  }
  copyBytes(Profile + Saving.WrittenBytes, Data, Size);
  Saving.WrittenBytes += Size;
  return 0;
}

Sink HeldFile::beginSave(uint64_t &Writer) {
  Saving = {};
  if (isSafeToRead()) {
    if (!Writer)
      Writer = addAcrossProcesses(Header->Writers, 1) + 1;
    Region Latest = latestOf(Writer);
    release(Writer, Latest.Start);
    Saving = {Writer, Latest.Start ? Latest.Start->Serial + 1 : 1};
  }
  return {[](void *File, const char *Data, size_t Size) {
            return static_cast<HeldFile *>(File)->append(Data, Size);
          },
          this};
}

void HeldFile::endSave(bool HasEnded) {
  HeldRegion &Written = *Saving.Target.Start;
  Written.Serial = Saving.Serial | (HasEnded ? format::EndedBit : 0);
  storeProbeField(Written.ProfileBytes, Saving.WrittenBytes);
}

void HeldFile::replaceBySum(const Region *Ended, size_t Count) {
  uint64_t Writer = format::SumWriter;
  Region Earlier = latestOf(Writer);
  uint64_t InputBytes = Earlier.Bytes;
  for (size_t I = 0; I < Count; ++I)
    InputBytes += Ended[I].Bytes;
  ProfileSum Sum(InputBytes);
  bool IsWhole = !Earlier.Start || Sum.add(Earlier.profile());
  for (size_t I = 0; I < Count; ++I)
    IsWhole = IsWhole && Sum.add(Ended[I].profile());
  if (!IsWhole)
    return;
  Encoder Out(beginSave(Writer));
  Sum.put(Out);
  if (Out.finish())
    return;
  for (size_t I = 0; I < Count; ++I) {
    release(Ended[I].Start->Writer, /*Kept=*/Ended[I].Start);
    storeProbeField(Ended[I].Start->Serial, format::SummedBits + Saving.Serial);
  }
  endSave(/*HasEnded=*/false);
  for (size_t I = 0; I < Count; ++I)
    releaseRegion(*Ended[I].Start);
}

void HeldFile::addUpEnded() {
  constexpr size_t MostEnded = 128;
  // After this long, a process that began a sum is taken to have been killed.
  constexpr uint64_t PatienceNs = 20 * Second;
  static Region Ended[2 * MostEnded];
  uint64_t Since = loadProbeField(Header->SummingSinceNs),
           NowNs = monotonicNs();
  if ((Since && lessOrZero(NowNs, Since) < PatienceNs) ||
      !exchangeProbeField(Header->SummingSinceNs, Since, NowNs | 1))
    return;
  size_t Count = 0;
  uint64_t EndedBytes = 0;
  Region Sum = latestOf(format::SumWriter);
  forEachRegion([&](Region Found, uint64_t) {
    // A process that was killed during a sum may have left SummedBits in a
    // serial number.
    uint64_t &Serial = Found.Start->Serial;
    if (format::isInSum(Serial, Sum.Start ? Sum.Start->Serial : 0))
      return releaseRegion(*Found.Start);
    if (Serial >= format::SummedBits)
      storeProbeField(Serial, format::EndedBit);
    if (Count < 2 * MostEnded && Found.profile().Size &&
        (Found.Start->Serial & format::EndedBit)) {
      Ended[Count++] = Found;
      EndedBytes += Found.Bytes;
    }
  });
  if (Count > MostEnded || EndedBytes > FileBytes / 8)
    replaceBySum(Ended, Count);
  storeProbeField(Header->SummingSinceNs, 0);
}

} // namespace cygnet::runtime
