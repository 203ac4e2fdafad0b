//===- AnonymousMappings.cpp - The memory that profiled code maps ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/AnonymousMappings.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"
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

/// A set of ranges that do not overlap. It is a treap, whose priorities are
/// hashes of the ranges' starts.
class MappedRanges {
public:
  /// Returns the owner of some of what it removed, or null.
  live::Mapped *remove(uintptr_t Start, uintptr_t End);
  /// The range must be free.
  void add(MappedRange Added);

private:
  struct Item : MappedRange {
    Item *Lower, *Higher;
  };

  /// Divides \p Tree into the ranges that start below \p Address, and the rest.
  static void split(Item *Tree, uintptr_t Address, Item *&Below, Item *&Rest);
  static Item *join(Item *Below, Item *Above);
  Item *findLastBelow(uintptr_t Address) const;

  Item *Root = nullptr;
  /// The unused items are in a list, through their field Higher.
  Item *Unused = nullptr;
};
} // namespace

static Mutex MappingsLock;
static MappedRanges AllMappings GUARDED_BY(MappingsLock);
static live::Mapped *NewestOwner GUARDED_BY(MappingsLock);

void MappedRanges::split(Item *Tree, uintptr_t Address, Item *&Below,
                         Item *&Rest) {
  if (!Tree)
    Below = Rest = nullptr;
  else if (Tree->Start < Address)
    split((Below = Tree)->Higher, Address, Tree->Higher, Rest);
  else
    split((Rest = Tree)->Lower, Address, Below, Tree->Lower);
}

MappedRanges::Item *MappedRanges::join(Item *Below, Item *Above) {
  if (!Below || !Above)
    return Below ? Below : Above;
  if (mixBits(Below->Start) > mixBits(Above->Start)) {
    Below->Higher = join(Below->Higher, Above);
    return Below;
  }
  Above->Lower = join(Below, Above->Lower);
  return Above;
}

MappedRanges::Item *MappedRanges::findLastBelow(uintptr_t Address) const {
  Item *Found = nullptr;
  for (Item *Next = Root; Next;)
    Next = Next->Start < Address ? (Found = Next)->Higher : Next->Lower;
  return Found;
}

live::Mapped *MappedRanges::remove(uintptr_t Start, uintptr_t End) {
  live::Mapped *Owner = nullptr;
  for (Item *Hit; (Hit = findLastBelow(End)) && Hit->End > Start;) {
    MappedRange Old = *Hit;
    Item *Below, *Above;
    split(Root, Old.Start, Below, Above);
    split(Above, Old.End, Hit, Above);
    Root = join(Below, Above);
    Hit->Higher = Unused;
    Unused = Hit;
    Owner = Old.Owner;
    Owner->Bytes.add(Old.Start - Old.End);
    if (Old.End > End)
      add({End, Old.End, Owner});
    if (Old.Start < Start)
      add({Old.Start, Start, Owner});
  }
  return Owner;
}

void MappedRanges::add(MappedRange Added) {
  Item *New = Unused ? Unused : create<Item>(Priority::Low);
  if (!New)
    return addCaveat(CaveatCode::BlocksLost);
  Unused = New->Higher;
  *New = {Added, nullptr, nullptr};
  Item *Below, *Above;
  split(Root, Added.Start, Below, Above);
  Root = join(join(Below, New), Above);
  uint64_t Bytes = Added.End - Added.Start;
  live::Mapped &Owner = *Added.Owner;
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
  AllMappings.remove(0, UINTPTR_MAX);
  for (live::Mapped *Owner = NewestOwner; Owner; Owner = Owner->Older)
    Owner->MostBytes.store(0);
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
