//===- EntryRecords.cpp - From the times of entries to records ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/entries/EntryCells.h"
#include "host/files/Writer.h"

namespace cygnet::runtime {

static uint64_t inNs(const Writer &Save, uint64_t Cycles) {
  return static_cast<uint64_t>(double(Cycles) * Save.First.NsPerCycle.load());
}

static uint64_t numberOrTop(Writer &Save, live::Ref<live::Path> Place) {
  return Place && Save.canName(Place) ? Save.numberOf(Place) : 0;
}

static void putEntries(Writer &Save, const live::Durations &Buckets) {
  Buckets.forEachBucket([&](uint64_t Bucket, uint64_t Cycles, uint64_t Count,
                            uint64_t Suspended) {
    Save.Out.put(format::Durations{Save.numberOf(Buckets.Timed), Bucket,
                                   inNs(Save, Cycles), Count,
                                   inNs(Save, Suspended)});
  });
}

static void putEntries(Writer &Save, const live::SlowEntry &Slow) {
  const live::TimedEntry &Entry = Slow.Entry;
  Save.whileLocked(Save.get(Save.get(Slow.Timed).Owner), [&] {
    if (!Entry.Cycles)
      return;
    uint64_t Ns = inNs(Save, Entry.Cycles);
    Save.Out.put(format::SlowEntry{
        Save.numberOf(Slow.Timed),
        lessOrZero(Entry.EndNs, Save.First.StartNs + Ns), Ns,
        static_cast<uint64_t>(Entry.Tid), inNs(Save, Entry.SampledCycles),
        Entry.IsCollected, inNs(Save, Entry.SuspendedCycles),
        inNs(Save, Entry.Longest.AfterCycles), inNs(Save, Entry.Longest.Cycles),
        numberOrTop(Save, Entry.Longest.BegunAt)});
    for (const live::PlacedSamples &Taken : Entry.Places)
      if (Taken.Count)
        Save.Out.put(format::EntrySamples{numberOrTop(Save, Taken.Place),
                                          static_cast<uint64_t>(Taken.Kind),
                                          Taken.Count, Taken.Ns});
  });
}

/// A site gets its cell together with its first node.
static bool wasRootEntered(Writer &Save) {
  bool WasEntered = false;
  Save.forEach<live::Site>([&](const live::Site &Site, auto) {
    WasEntered |= (Site.Named.Flags & format::SiteRoot) != 0;
  });
  return WasEntered;
}

void putEntriesRecords(Writer &Save) {
  if (Save.First.NsPerCycle.load())
    Save.forEach<live::Durations, live::SlowEntry>(
        [&](const auto &Found, auto) { putEntries(Save, Found); });
  if (Save.First.UsesRoots.load() && !wasRootEntered(Save))
    Save.Out.put(format::Caveat{
        static_cast<uint64_t>(format::CaveatCode::NoRootEntered)});
}

} // namespace cygnet::runtime
