//===- Regions.cpp - Parts of the code that the user has named ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#define CYGNET_LINKED
#include "cygnet/cygnet.h"
#include "host/base/Caveats.h"
#include "host/entries/OpenEntries.h"
#include "host/entries/RegionNames.h"
#include "host/entries/Timing.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

using namespace cygnet;
using namespace cygnet::runtime;

[[gnu::noinline]] static void beginRegionSlowly(const layout::Site &Site) {
  OpenEntries *Open = OpenEntries::ofCaller();
  if (!Open || !Open->makeRoom())
    return;
  Context Inside = countIfCollecting(Site);
  Open->enter(Inside ? Inside : Context::current(), EntryKind::Region)
      .StartTsc = Inside ? startTiming() : 0;
}

// These two are apart so that a region that is not timed needs no stack frame.

[[gnu::noinline]] static void startTimingRegion(OpenEntry &Entry) {
  Entry.StartTsc = startTiming();
}

[[gnu::noinline]] static void endTimingRegion(const OpenEntry &Entry) {
  if (Node *Path = Entry.Inside.node())
    endTiming(*Path, Entry.StartTsc);
}

void CYGNET_ENTRY(begin_region)(const layout::Site *Site) {
  OpenEntries *Open = OpenEntries::Callers;
  Context Inside =
      Open && Open->hasRoom()
          ? Context::current().countInRows(Site->Id, /*AnnexId=*/0, 0)
          : Context();
  if (__builtin_expect(!Inside, false))
    return beginRegionSlowly(*Site);
  OpenEntry &Entry = Open->enter(Inside, EntryKind::Region);
  if (MayReadTsc.load())
    startTimingRegion(Entry);
}

void cygnet_region_begin(const char *Name) {
  CYGNET_ENTRY(begin_region)(&siteNamed(format::SiteKind::Region, Name));
}

/// Returns the innermost open region whose \p Place has the site \p Id.
static OpenEntry *findRegion(OpenEntries &Open, Context OpenEntry::*Place,
                             uint64_t Id) {
  return Open.find([&](const OpenEntry &Entry) {
    return Entry.Kind == EntryKind::Region && siteIdAt(Entry.*Place) == Id;
  });
}

/// Returns the region that an end is meant for, if the thread is not at one.
static OpenEntry *findRegionToEnd(OpenEntries &Open, uint64_t CurrentId) {
  // An exception has moved the thread to the function that began it.
  OpenEntry *Hosted = findRegion(Open, &OpenEntry::Before, CurrentId);
  for (OpenEntry *Inner; Hosted; Hosted = Inner)
    if (Inner = findRegion(Open, &OpenEntry::Before, siteIdAt(Hosted->Inside));
        !Inner || Inner <= Hosted)
      return Hosted;
  // A request that began in it is still running.
  if (const OpenEntry *Last = Open.top(); Last &&
                                          Last->Kind == EntryKind::Request &&
                                          siteIdAt(Last->Inside) == CurrentId)
    if (OpenEntry *Around =
            findRegion(Open, &OpenEntry::Inside, siteIdAt(Last->Before)))
      return Around;
  OpenEntry *Around = Open.find([](const OpenEntry &Entry) {
    return Entry.Kind == EntryKind::Region &&
           isOnCurrentPath(siteIdAt(Entry.Inside));
  });
  addCaveat(Around ? CaveatCode::RegionEndedInCallee
                   : CaveatCode::RegionNotBegun);
  return Around;
}

[[gnu::noinline]] static void endRegionSlowly() {
  OpenEntries *Open = OpenEntries::ofCaller();
  if (!Open)
    return;
  Context Place = Context::current();
  OpenEntry *Found = findRegion(*Open, &OpenEntry::Inside, siteIdAt(Place));
  if (Found) {
    Found->Before.makeCurrent();
  } else if (const Node *Path = Place.node();
             Path && Path->Site && Path->kind() == format::SiteKind::Region &&
             nameOf(Path->Site->Site)) {
    // A fiber has taken the region to another thread.
    return Context::of(*Path->Parent).makeCurrent();
  } else if (!(Found = findRegionToEnd(*Open, siteIdAt(Place)))) {
    return;
  }
  endTimingRegion(Open->remove(*Found));
}

void cygnet_region_end() {
  OpenEntries *Open = OpenEntries::Callers;
  const OpenEntry *Last = Open ? Open->top() : nullptr;
  if (__builtin_expect(!Last || !(Last->Inside == Context::current()) ||
                           Last->Kind != EntryKind::Region,
                       false))
    return endRegionSlowly();
  Last->Before.makeCurrent();
  Open->pop();
  if (Last->StartTsc)
    endTimingRegion(*Last);
}

void CYGNET_ENTRY(reenter_regions)(uint32_t Regions) {
  OpenEntries *Open = OpenEntries::Callers;
  for (const OpenEntry *Outer = nullptr; Open;) {
    uint64_t HostId = siteIdAt(Context::current());
    const OpenEntry *Inner = Open->find([&](const OpenEntry &Entry) {
      return (!Outer || &Entry > Outer) && siteIdAt(Entry.Before) == HostId &&
             (Entry.Kind == EntryKind::Request ||
              (Entry.Kind == EntryKind::Region && Regions));
    });
    if (!Inner)
      return;
    Regions -= Inner->Kind == EntryKind::Region;
    (Outer = Inner)->Inside.makeCurrent();
  }
}

void CYGNET_ENTRY(park_regions)(layout::ParkedRegions *Parked, uint32_t Count) {
  OpenEntries *Open = OpenEntries::Callers;
  auto &Regions = Parked->Regions;
  for (Parked->Count = 0;
       Open && Parked->Count < smaller<uint64_t>(Count, Parked->Most);) {
    const OpenEntry *Last = Open->top();
    if (!Last || Last->Kind != EntryKind::Region ||
        siteIdAt(Last->Inside) != siteIdAt(Context::current()))
      return;
    const Node *Path = Last->Inside.collects() ? Last->Inside.node() : nullptr;
    Regions[Parked->Count++] = {
        Path && Path->Site ? &Path->Site->Site : nullptr, Last->StartTsc};
    Last->Before.makeCurrent();
    Open->pop();
  }
}

void CYGNET_ENTRY(unpark_regions)(layout::ParkedRegions *Parked) {
  OpenEntries *Open = Parked->Count ? OpenEntries::ofCaller() : nullptr;
  for (; Open && Parked->Count && Open->makeRoom(); --Parked->Count) {
    auto [Site, StartTsc] = Parked->Regions[Parked->Count - 1];
    Node *Caller = Site ? currentNode() : nullptr;
    Open->enter(Caller ? Context::of(findCallee(*Caller, *Site))
                       : Context::current(),
                EntryKind::Region)
        .StartTsc = Caller ? StartTsc : 0;
  }
}

// Fortran passes a string's length after the other arguments.
#pragma GCC visibility push(default)
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): Fortran adds the underscores.
void cygnet_region_begin_(const char *Name, size_t Bytes) {
  while (Bytes && Name[Bytes - 1] == ' ')
    --Bytes;
  CYGNET_ENTRY(begin_region)(&siteNamed(format::SiteKind::Region, Name, Bytes));
}

void cygnet_region_end_() { cygnet_region_end(); }
// NOLINTEND(readability-identifier-naming)
}
#pragma GCC visibility pop
