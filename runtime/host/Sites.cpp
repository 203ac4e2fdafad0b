//===- Sites.cpp - The names in the profile -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/Sites.h"
#include "host/Arena.h"
#include "host/Text.h"

namespace cygnet::runtime {

namespace {
struct SiteIndex {
  uint64_t Mask;
  KnownSite **slots() { return reinterpret_cast<KnownSite **>(this + 1); }

  KnownSite *&slotFor(uint64_t Id) {
    for (uint64_t At = Id;; ++At) {
      KnownSite *&Slot = slots()[At & Mask];
      if (KnownSite *Found = readShared(Slot); !Found || Found->Site.Id == Id)
        return Slot;
    }
  }
};

struct {
  KnownSite Known{nullptr, 1, NamelessSite(format::SiteKind::Folded).Site};
  char Strings[sizeof(NamelessSite::Strings)] = {};
} FoldedSite;
} // namespace

static SiteIndex *Index;
static KnownSite *LastSite = &FoldedSite.Known;

const KnownSite *firstSite() { return &FoldedSite.Known; }

const KnownSite *findSite(uint64_t Id) {
  SiteIndex *Current = readShared(Index);
  KnownSite *Found = Current ? readShared(Current->slotFor(Id)) : nullptr;
  // Another thread may just have filled the empty slot.
  return Found && Found->Site.Id == Id ? Found : nullptr;
}

static bool growIndex() {
  uint64_t Slots = Index ? 2 * (Index->Mask + 1) : 64;
  auto *Grown = static_cast<SiteIndex *>(allocate(
      sizeof(SiteIndex) + Slots * sizeof(KnownSite *), Need::Essential));
  if (!Grown)
    return false;
  Grown->Mask = Slots - 1;
  for (KnownSite *Each = &FoldedSite.Known; Each; Each = Each->Next)
    Grown->slotFor(Each->Site.Id) = Each;
  publish(Index, Grown);
  return true;
}

const KnownSite *addSite(const layout::Site &Site) {
  if ((!Index || LastSite->Number > Index->Mask / 4 * 3) && !growIndex())
    return findSite(Site.Id);
  KnownSite *&Slot = Index->slotFor(Site.Id);
  if (Slot)
    return Slot;
  auto *Known = static_cast<KnownSite *>(
      allocate(offsetof(KnownSite, Site) + Site.Bytes, Need::Essential));
  if (!Known)
    return nullptr;
  char *Copy = reinterpret_cast<char *>(Known) + offsetof(KnownSite, Site);
  for (size_t I = 0; I < Site.Bytes; ++I)
    Copy[I] = reinterpret_cast<const char *>(&Site)[I];
  Known->Number = LastSite->Number + 1;
  publish(LastSite->Next, Known);
  LastSite = Known;
  publish(Slot, Known);
  return Known;
}

format::Site toRecord(const layout::Site &Site) {
  format::Site Record;
  Record.SiteKind = static_cast<uint64_t>(Site.Kind);
  Record.Flags = Site.Flags;
  Record.Line = Site.Line;
  const char *Next = reinterpret_cast<const char *>(&Site + 1);
  format::Text *Fields[] = {&Record.Symbol, &Record.Name, &Record.File,
                            &Record.Detail};
  for (format::Text *Field : Fields) {
    *Field = textOf(Next);
    Next += Field->Size + 1;
  }
  return Record;
}

} // namespace cygnet::runtime
