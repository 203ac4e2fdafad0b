//===- Memory.cpp - This process's live profile ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/live/Memory.h"

#include "host/base/Caveats.h"
#include "host/base/NewerLinux.h"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace cygnet::runtime::live {

static Mutex GrowthLock;
/// The first BackedBytes of the profile have their pages, so a store there
/// cannot fault.
static Shared<uint64_t> BackedBytes;
static Shared<uint64_t> WritableBytes;
/// The folder of the file that the next pages come from, or null for none.
static const char *SharedFolder GUARDED_BY(GrowthLock);
static FilePath OwnFile;
static bool SharesParentsProfile GUARDED_BY(GrowthLock);

const FilePath &ownFile() { return OwnFile; }

bool outlivesProcess() {
  ScopedLock Reading(GrowthLock);
  return SharedFolder;
}

static uint64_t profileBytesFor(uint64_t AddressLimit) {
  constexpr uint64_t LeastBytes = 1 << 20, MostBytes = uint64_t{64} << 30;
  uint64_t Bytes = smaller(memoryLimit(), smaller(AddressLimit / 4, MostBytes));
  return larger(Bytes, LeastBytes) & -LargestPageBytes;
}

uint64_t chooseProfileBytes() { return profileBytesFor(softLimit(RLIMIT_AS)); }

void shrinkFor(uint64_t AddressLimit) {
  ScopedLock Shrinking(GrowthLock);
  uint64_t KeptBytes =
      larger(profileBytesFor(AddressLimit), WritableBytes.load());
  if (KeptBytes < OwnBytes.load())
    unmapMemory(OwnStart.load() + KeptBytes,
                OwnBytes.exchange(KeptBytes) - KeptBytes);
}

AddressRange unusedRange() {
  return {OwnStart.load() + BackedBytes.load(),
          OwnBytes.load() - BackedBytes.load()};
}

/// With very many hot paths, probes would mostly wait for the TLB. But huge
/// pages would multiply the memory of a small profile.
static constexpr uint64_t FewestHugeBytes = 2 * HugePageBytes;

/// Shared memory usually gets huge pages only through MADV_COLLAPSE, which
/// Linux has from 6.1 on.
static void askForHugePages(char *Start, uint64_t From, uint64_t To) {
  From = From <= FewestHugeBytes ? 0 : From & -HugePageBytes;
  for (; From + HugePageBytes <= To; From += HugePageBytes)
    if (!prefault(Start + From, 1) ||
        kernel(SYS_madvise, Start + From, HugePageBytes,
               newer::AdviseCollapse) != 0)
      return;
}

/// Makes the first \p NeededBytes of the \p AllBytes at \p Start safe to write.
static bool back(char *Start, uint64_t NeededBytes, uint64_t AllBytes)
    REQUIRES(GrowthLock) {
  // A seccomp filter may forbid `mprotect` later, so the writable part is kept
  // well ahead of the part in use.
  constexpr uint64_t LeadBytes = 1 << 20, MostStepBytes = 256 << 10;
  constexpr int ReadWrite = PROT_READ | PROT_WRITE;
  uint64_t From = BackedBytes.load();
  uint64_t To = roundUp(NeededBytes + smaller(From / 8, MostStepBytes),
                        getauxval(AT_PAGESZ));
  bool IsLarge = To > FewestHugeBytes;
  To = smaller(IsLarge ? roundUp(To, HugePageBytes) : To, AllBytes);
  if (uint64_t Writable = WritableBytes.load(),
      End = smaller(roundUp(To, LeadBytes) + LeadBytes, AllBytes);
      End > Writable &&
      kernel(SYS_mprotect, Start + Writable, End - Writable, ReadWrite) == 0)
    WritableBytes.store(End);
  if (To < NeededBytes || To > WritableBytes.load())
    return false;

  bool HasSpace = !SharedFolder || From / LeadBytes == To / LeadBytes ||
                  hasSpareSpace(SharedFolder);
  if (HasSpace && IsLarge)
    askForHugePages(Start, From, To);
  // Private pages are faulted in too, since a probe's prefetch is slow
  // otherwise.
  bool IsBacked = HasSpace && prefault(Start + From, To - From);
  if (SharedFolder && !IsBacked) {
    if (!wipeMemory(Start + From, AllBytes - From, PROT_NONE))
      return false;
    SharedFolder = nullptr;
    WritableBytes.store(From);
    if (From)
      reinterpret_cast<Header *>(Start)->IsCutShort.store(true);
    return back(Start, NeededBytes, AllBytes);
  }
  BackedBytes.store(To);
  return true;
}

/// Puts a new file in place of the \p Bytes at \p Start, if it can.
static void mapOwnFile(char *Start, uint64_t Bytes) REQUIRES(GrowthLock) {
  for (const char *Folder : Folders) {
    Descriptor File(createFile(OwnFile, Folder, OwnSuffix, Bytes));
    if (File.isOpen() && kernel(SYS_mmap, Start, Bytes, PROT_NONE,
                                MAP_SHARED | MAP_FIXED, File.number(), 0) > 0) {
      SharedFolder = Folder;
      return;
    }
    removeFile(OwnFile);
    OwnFile.clear();
  }
}

static char *reserveAddresses(uint64_t &Bytes) {
  // Under `mlockall`, the limit on locked memory refuses a large mapping.
  for (; Bytes >= LargestPageBytes; Bytes = Bytes / 4 & -LargestPageBytes)
    if (void *Start = mapAligned(Bytes, PROT_NONE))
      return static_cast<char *>(Start);
  return nullptr;
}

bool start(bool Outlives, GuestSlots *Slots) {
  if (OwnStart.load())
    return true;
  ScopedLock Starting(GrowthLock);
  if (OwnStart.load() || SharesParentsProfile)
    return !SharesParentsProfile;
  uint64_t Bytes = chooseProfileBytes();
  char *Start = Slots ? Slots->take() : nullptr;
  if (Start) {
    Bytes = Slots->slotBytes();
    SharedFolder = Folders[0];
    kernel(SYS_mprotect, Start, Bytes, PROT_NONE);
  } else if ((Start = reserveAddresses(Bytes)) && Outlives && !Slots &&
             !getauxval(AT_SECURE)) {
    mapOwnFile(Start, Bytes);
  }
  if (!Start || !back(Start, sizeof(Header), Bytes)) {
    unmapMemory(Start, Bytes);
    WritableBytes.store(0);
    return false;
  }

  auto &First = *reinterpret_cast<Header *>(Start);
  First.Lines.store(roundUp(sizeof(Header), LineBytes) / LineBytes);
  First.UsedLines.store(First.Lines.load());
  First.IsRecording.store(true);
  First.LayoutVersion = Version;
  LiveCaveatBits.store(&First.Caveats);
  First.Caveats.setBits(CaveatBits.load());
  OwnBytes.store(Bytes);
  OwnStart.store(Start);
  return true;
}

void leaveParentsProfile() {
  GrowthLock.resetInChild();
  ScopedLock Leaving(GrowthLock);
  LiveCaveatBits.store(nullptr);
  // Running functions and the parent's nodes still point into the used part.
  char *Start = OwnStart.exchange(nullptr);
  uint64_t UsedBytes = BackedBytes.exchange(0);
  if (Start && !wipeMemory(Start, UsedBytes, PROT_READ | PROT_WRITE))
    SharesParentsProfile = true;
  else if (Start)
    unmapMemory(Start + UsedBytes, OwnBytes.load() - UsedBytes);
  OwnBytes.store(0);
  WritableBytes.store(0);
  SharedFolder = nullptr;
  OwnFile.clear();
}

static bool grow(uint64_t NeededBytes) {
  // A signal handler can come here if a filter forbids blocking signals.
  if (GrowthLock.isHeldByCaller())
    return false;
  ScopedLock Growing(GrowthLock);
  return NeededBytes <= BackedBytes.load() ||
         back(OwnStart.load(), NeededBytes, OwnBytes.load());
}

Cell *appendCell(size_t Bytes, Priority Level) {
  Bytes = roundUp(Bytes, LineBytes);
  char *Start = OwnStart.load();
  if (!Start || !reserveMemory(Bytes, Level))
    return nullptr;
  // Setting a cell's length claims it, so a reader never meets a gap.
  for (Shared<uint32_t> &UsedLines = own().header().UsedLines;;) {
    uint32_t Line = UsedLines.load();
    uint64_t End = Line * LineBytes + Bytes;
    // The last eighth is reserved for essential cells, so that calls can still
    // be counted by function.
    bool Fits =
        End <= OwnBytes.load() -
                   (Level == Priority::Essential ? 0 : OwnBytes.load() / 8);
    if (!Fits || (End > BackedBytes.load() && !grow(End))) {
      chargeMemory(-Bytes);
      // Lowering the memory limit makes later allocations fail early, in
      // hasRoom.
      uint64_t Spare = Level == Priority::Essential ? 0 : memoryUsed() / 8;
      setMemoryLimit(smaller(memoryLimit(), memoryUsed() + Spare));
      addCaveat(CaveatCode::OutOfAddresses);
      return nullptr;
    }
    auto *Next = reinterpret_cast<Cell *>(Start + Line * LineBytes);
    bool IsClaimed = Next->Lines.exchangeIf(0, Bytes / LineBytes);
    UsedLines.exchangeIf(Line, Line + Next->Lines.load());
    if (IsClaimed)
      return Next;
  }
}

Ref<char> appendText(format::Text Bytes, Priority Level) {
  char *Copy = appendArray<char>(Level, Bytes.Size + 1);
  if (Copy)
    copyBytes(Copy, Bytes.Data, Bytes.Size);
  return refTo(Copy);
}

} // namespace cygnet::runtime::live
