//===- AnonymousMappings.cpp - The memory that profiled code maps ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/AnonymousMappings.h"
#include "host/base/Caveats.h"
#include "host/heap/Ledger.h"
#include "host/process/Process.h"
#include "host/threads/ThreadLife.h"
#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

namespace {
struct MappedRange {
  uintptr_t Start, End;
  live::Mapped *Owner;
};

/// The ranges do not overlap. The highest comes first, since the kernel maps
/// from the top down, and neighbours with one owner are joined.
class MappedRanges {
public:
  /// Returns the owner of some of what it removed, or null.
  live::Mapped *remove(uintptr_t Start, uintptr_t End);
  /// The range must be free.
  void add(MappedRange Added);
  void clear() { Count = 0; }

private:
  size_t firstBelow(uintptr_t End) const;
  bool replace(size_t First, size_t Last, const MappedRange *With, size_t Size);

  MappedRange *Ranges = nullptr;
  size_t Count = 0, Capacity = 0;
};
} // namespace

static Mutex MappingsLock;
static MappedRanges AllMappings GUARDED_BY(MappingsLock);
static live::Mapped *NewestOwner GUARDED_BY(MappingsLock);

size_t MappedRanges::firstBelow(uintptr_t End) const {
  size_t Low = 0;
  for (size_t High = Count; Low < High;)
    if (size_t Middle = (Low + High) / 2; Ranges[Middle].Start >= End)
      Low = Middle + 1;
    else
      High = Middle;
  return Low;
}

/// Puts \p Size ranges in place of those from \p First to before \p Last.
bool MappedRanges::replace(size_t First, size_t Last, const MappedRange *With,
                           size_t Size) {
  size_t NewCount = Count - (Last - First) + Size;
  if (NewCount > Capacity) {
    auto *Grown = create<MappedRange>(Priority::Low, 4 * NewCount);
    if (!Grown) {
      addCaveat(CaveatCode::BlocksLost);
      return false;
    }
    copyBytes(Grown, Ranges, Count * sizeof(MappedRange));
    Ranges = Grown;
    Capacity = 4 * NewCount;
  }
  for (size_t Moved = 0; NewCount != Count && Moved < Count - Last; ++Moved) {
    size_t Offset = NewCount < Count ? Moved : Count - Last - 1 - Moved;
    Ranges[First + Size + Offset] = Ranges[Last + Offset];
  }
  copyBytes(Ranges + First, With, Size * sizeof(MappedRange));
  Count = NewCount;
  return true;
}

live::Mapped *MappedRanges::remove(uintptr_t Start, uintptr_t End) {
  size_t First = firstBelow(End), Last = First, RestCount = 0;
  MappedRange Rest[2];
  live::Mapped *Owner = nullptr;
  for (; Last < Count && Ranges[Last].End > Start; ++Last) {
    MappedRange Hit = Ranges[Last];
    Owner = Hit.Owner;
    Owner->Bytes.add(larger(Hit.Start, Start) - smaller(Hit.End, End));
    if (Hit.End > End)
      Rest[RestCount++] = {End, Hit.End, Owner};
    if (Hit.Start < Start)
      Rest[RestCount++] = {Hit.Start, Start, Owner};
  }
  // Without room for both ends of a range that was split, one is forgotten.
  if (!replace(First, Last, Rest, RestCount))
    replace(First, Last, Rest, 1);
  return Owner;
}

void MappedRanges::add(MappedRange Added) {
  uint64_t Bytes = Added.End - Added.Start;
  live::Mapped &Owner = *Added.Owner;
  size_t First = firstBelow(Added.End), Last = First;
  if (First && Ranges[First - 1].Start == Added.End &&
      Ranges[First - 1].Owner == &Owner)
    Added.End = Ranges[--First].End;
  if (Last < Count && Ranges[Last].End == Added.Start &&
      Ranges[Last].Owner == &Owner)
    Added.Start = Ranges[Last++].Start;
  if (replace(First, Last, &Added, 1))
    Owner.MostBytes.store(
        larger(Owner.MostBytes.load(), Owner.Bytes.add(Bytes) + Bytes));
}

/// Returns the cell of the call in progress, or null if its mapping is not
/// followed. An allocator's own mappings are part of the heap.
static live::Mapped *findOrAddOwner() REQUIRES(MappingsLock) {
  Node *Call =
      Context::current().collects() ? Context::current().node() : nullptr;
  if (!Call || !Call->Site || Call->kind() != format::SiteKind::Library ||
      (Call->FlagsOnPath & format::SiteAllocates) || !IsRecording.load())
    return nullptr;
  if (Call->FeatureState.load())
    return static_cast<live::Mapped *>(Call->FeatureState.load());
  auto *Added = live::append<live::Mapped>(Priority::Essential);
  if (!Added) {
    addCaveat(CaveatCode::BlocksLost);
    return nullptr;
  }
  Added->Place = refTo(*Call);
  Added->Older = NewestOwner;
  Call->FeatureState.store(NewestOwner = live::list(Added));
  return Added;
}

static MappedRange pagesAt(void *Start, size_t Bytes) {
  auto First = reinterpret_cast<uintptr_t>(Start);
  return {First, First + roundUp(Bytes, getauxval(AT_PAGESZ)), nullptr};
}

/// A new mapping takes the place of any that was there.
static void noteMapping(MappedRange Pages, live::Mapped *Owner)
    REQUIRES(MappingsLock) {
  AllMappings.remove(Pages.Start, Pages.End);
  if (Owner)
    AllMappings.add({Pages.Start, Pages.End, Owner});
}

static bool followsMappings() {
  if (WholeHeap.load())
    noticeFork();
  return WholeHeap.load();
}

void forgetMappings() {
  ScopedLock Changing(MappingsLock);
  AllMappings.clear();
  for (live::Mapped *Owner = NewestOwner; Owner; Owner = Owner->Older) {
    Owner->Bytes.store(0);
    Owner->MostBytes.store(0);
  }
}

void restartMappingsInChild() {
  MappingsLock.resetInChild();
  ScopedLock Changing(MappingsLock);
  AllMappings = {};
  NewestOwner = nullptr;
}

} // namespace cygnet::runtime

using namespace cygnet::runtime;

void CYGNET_ENTRY(after_mmap)(void *Result, size_t Bytes, int Flags) {
  if (Result == MAP_FAILED || !followsMappings())
    return;
  ScopedLock Changing(MappingsLock);
  noteMapping(pagesAt(Result, Bytes),
              Flags & MAP_ANONYMOUS ? findOrAddOwner() : nullptr);
}

void CYGNET_ENTRY(after_mremap)(void *Result, void *Old, size_t OldBytes,
                                size_t Bytes) {
  if (Result == MAP_FAILED || !followsMappings())
    return;
  ScopedLock Changing(MappingsLock);
  MappedRange Before = pagesAt(Old, OldBytes);
  noteMapping(pagesAt(Result, Bytes),
              OldBytes ? AllMappings.remove(Before.Start, Before.End)
                       : nullptr);
}

void CYGNET_ENTRY(before_munmap)(void *Start, size_t Bytes) {
  MappedRange Pages = followsMappings() ? pagesAt(Start, Bytes) : MappedRange{};
  // The kernel refuses any other range.
  if (Pages.Start >= Pages.End || Pages.Start % getauxval(AT_PAGESZ))
    return;
  ScopedLock Changing(MappingsLock);
  noteMapping(Pages, nullptr);
}
