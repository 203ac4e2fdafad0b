//===- RootRecords.cpp - Saving the times of entries ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Writer.h"
#include "host/roots/RootCells.h"

namespace cygnet::runtime {

static uint64_t inNs(const Writer &Save, uint64_t Cycles) {
  return static_cast<uint64_t>(double(Cycles) * Save.First.NsPerCycle.load());
}

static void putEntries(Writer &Save, const live::Durations &Buckets) {
  Buckets.forEachBucket([&](uint64_t Bucket, uint64_t Cycles, uint64_t Count) {
    Save.Out.put(format::Durations{Save.numberOf(Buckets.Root), Bucket,
                                   inNs(Save, Cycles), Count});
  });
}

static void putEntries(Writer &Save, const live::SlowEntry &Slow) {
  const live::TimedEntry &Entry = Slow.Entry;
  Save.whileLocked(Save.get(Save.get(Slow.Root).Owner), [&] {
    if (!Entry.Cycles)
      return;
    uint64_t Ns = inNs(Save, Entry.Cycles);
    Save.Out.put(
        format::SlowEntry{Save.numberOf(Slow.Root),
                          lessOrZero(Entry.EndNs, Save.First.StartNs + Ns), Ns,
                          static_cast<uint64_t>(Entry.Tid),
                          inNs(Save, Entry.SampledCycles), Entry.IsCollected});
    for (const live::PlacedSamples &Taken : Entry.Places)
      if (Taken.Count)
        Save.Out.put(format::EntrySamples{
            Taken.Place && Save.canName(Taken.Place)
                ? Save.numberOf(Taken.Place)
                : 0,
            static_cast<uint64_t>(Taken.Kind), Taken.Count, Taken.Ns});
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

void putRootsRecords(Writer &Save) {
  if (Save.First.NsPerCycle.load())
    Save.forEach<live::Durations, live::SlowEntry>(
        [&](const auto &Found, auto) { putEntries(Save, Found); });
  if (Save.First.UsesRoots.load() && !wasRootEntered(Save))
    Save.Out.put(format::Caveat{
        static_cast<uint64_t>(format::CaveatCode::NoRootEntered)});
}

} // namespace cygnet::runtime
