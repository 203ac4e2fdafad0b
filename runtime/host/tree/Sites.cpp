//===- Sites.cpp - The names in the profile -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/Sites.h"
#include "host/base/Random.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

namespace {
/// A hash table with open addressing, whose slots follow it. It is replaced by
/// a larger one when it fills, so a reader needs no lock.
struct SiteIndex {
  uint64_t Mask;

  /// Returns the slot of \p Id, or the empty one where it would go.
  Shared<KnownSite *> &slotFor(uint64_t Id) {
    auto *Slots = reinterpret_cast<Shared<KnownSite *> *>(this + 1);
    for (uint64_t Index = Id;; ++Index)
      if (KnownSite *Found = Slots[Index & Mask].load();
          !Found || Found->Site.Id == Id)
        return Slots[Index & Mask];
  }
};

struct {
  KnownSite Known{nullptr, nullptr, layout::Site::StringCount,
                  NamelessSite(format::SiteKind::Folded).Site};
  char Strings[sizeof(NamelessSite::Strings)] = {};
} FoldedSite;
} // namespace

static Shared<SiteIndex *> SitesById;
static KnownSite *LastSite GUARDED_BY(StructureLock) = &FoldedSite.Known;
static uint64_t SiteCount GUARDED_BY(StructureLock) = 1;

const KnownSite &firstSite() { return FoldedSite.Known; }

uint64_t variantId(uint64_t Id, uint8_t Variant) {
  return Id ^ mixBits(Variant);
}

const KnownSite *findSite(uint64_t Id) {
  SiteIndex *Index = SitesById.load();
  KnownSite *Found = Index ? Index->slotFor(Id).load() : nullptr;
  // Another thread may just have filled the empty slot with another site.
  return Found && Found->Site.Id == Id ? Found : nullptr;
}

/// Returns an index with room for one more site, or null at the memory limit.
static SiteIndex *indexWithRoom() REQUIRES(StructureLock) {
  SiteIndex *Index = SitesById.load();
  if (Index && SiteCount <= Index->Mask / 4 * 3)
    return Index;
  uint64_t Slots = Index ? 2 * (Index->Mask + 1) : 64;
  Index = static_cast<SiteIndex *>(allocate(
      sizeof(SiteIndex) + Slots * sizeof(KnownSite *), Priority::Essential));
  if (!Index)
    return nullptr;
  Index->Mask = Slots - 1;
  for (KnownSite *Known = &FoldedSite.Known; Known; Known = Known->Next.load())
    Index->slotFor(Known->Site.Id).store(Known);
  SitesById.store(Index);
  return Index;
}

/// Calls \p Visit with each byte of the strings of \p Site, with shared text in
/// place of its marks.
template <typename Visitor>
static void forEachByte(const layout::Site &Site, Visitor Visit) {
  const char *Start = reinterpret_cast<const char *>(&Site);
  const char *Next = Start + sizeof(Site);
  int Strings = Site.StringCount + ((Site.Flags & layout::SiteHasBuild) != 0);
  for (int Ended = 0; Ended < Strings;) {
    char Byte = *Next++;
    if (Byte != layout::SharedTextMark ||
        !(Site.Flags & layout::SiteSharesText)) {
      Visit(Byte);
      Ended += !Byte;
      continue;
    }
    int32_t Offset = 0;
    copyBytes(&Offset, Next, sizeof(Offset));
    Next += sizeof(Offset);
    for (const char *Shared = Start + Offset; *Shared; ++Shared)
      Visit(*Shared);
  }
}

const KnownSite *findOrAddSite(const layout::Site &Site, uint8_t Variant) {
  uint64_t Id = variantId(Site.Id, Variant);
  const KnownSite *Known = findSite(Id);
  if (Known || !hasRoom(sizeof(KnownSite), Priority::Essential))
    return Known;
  uint32_t StringBytes = 0;
  forEachByte(Site, [&](char) { ++StringBytes; });
  size_t Bytes = sizeof(KnownSite) + StringBytes;
  if (!hasRoom(Bytes, Priority::Essential) || StructureLock.isHeldByCaller())
    return nullptr;

  ScopedLock Changing(StructureLock);
  SiteIndex *Index = findSite(Id) ? nullptr : indexWithRoom();
  auto *Added = static_cast<KnownSite *>(
      Index ? allocate(Bytes, Priority::Essential) : nullptr);
  if (!Added)
    return findSite(Id);
  Added->StringBytes = StringBytes;
  Added->Site = Site;
  Added->Site.Id = Id;
  Added->Site.Flags = (Site.Flags | Variant) & ~layout::SiteSharesText;
  char *Strings = reinterpret_cast<char *>(&Added->Site + 1);
  forEachByte(Site, [&](char Byte) { *Strings++ = Byte; });
  ++SiteCount;
  LastSite->Next.store(Added);
  Index->slotFor(Id).store(LastSite = Added);
  return Added;
}

static live::Site *findCell(const KnownSite &Known) {
  live::Site *Cell = Known.Cell.load();
  return Cell && Cell->Number ? Cell : nullptr;
}

live::Ref<live::Site> cellOf(const KnownSite &Known) {
  if (findCell(Known) || StructureLock.isHeldByCaller() ||
      !hasRoom(sizeof(live::Site) + Known.StringBytes, Priority::Essential))
    return live::refTo(findCell(Known));
  // The lock keeps the cells in the order of their numbers.
  ScopedLock Changing(StructureLock);
  if (auto *Added = findCell(Known)
                        ? nullptr
                        : live::append<live::Site>(Priority::Essential,
                                                   Known.StringBytes)) {
    copyBytes(&Added->Named, &Known.Site,
              sizeof(Known.Site) + Known.StringBytes);
    Added->Number = ++live::own().header().SiteCount;
    Known.Cell.store(live::list(Added));
  }
  return live::refTo(findCell(Known));
}

} // namespace cygnet::runtime
