//===- EntryTimes.cpp - How long the entries of one path took -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/entries/EntryTimes.h"
#include "host/base/System.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

using live::Durations;
using live::SlowEntry;

/// A signal handler may call this too, so each pointer is set only once.
bool EntryTimes::count(uint64_t Cycles, uint64_t SuspendedCycles,
                       uint64_t Entries) {
  unsigned Octave = Cycles < Durations::Steps
                        ? 0
                        : 64 - Durations::StepBits - __builtin_clzll(Cycles);
  Durations *Buckets = Octaves[Octave].load();
  if (!Buckets) {
    if (!(Buckets = live::append<Durations>(Priority::Normal)))
      return false;
    Buckets->Timed = Timed;
    Buckets->Octave = Octave;
    Octaves[Octave].exchangeIf(nullptr, live::list(Buckets));
    Buckets = Octaves[Octave].load();
  }
  unsigned Step = (Octave ? Cycles >> (Octave - 1) : Cycles) % Durations::Steps;
  Buckets->Counts[Step].add(Entries);
  if (SuspendedCycles)
    Buckets->Suspended[Step].add(SuspendedCycles);
  return true;
}

SlowEntry *EntryTimes::appendEntry(Priority Level) const {
  auto *Added = live::append<SlowEntry>(Level);
  if (Added)
    Added->Timed = Timed;
  return Added;
}

bool EntryTimes::isAmongSlowest(const TimedEntry &Entry) const {
  for (const SlowEntry *Kept : Slowest)
    if (Kept && Kept->Entry.Cycles == Entry.Cycles &&
        Kept->Entry.EndNs == Entry.EndNs)
      return true;
  return false;
}

void EntryTimes::listSlowEntries() {
  auto ListIf = [](SlowEntry &Kept, bool IsWanted) {
    live::list(&Kept, IsWanted ? SlowEntry::CellKind : live::Unlisted);
  };
  for (SlowEntry *Kept : Slowest)
    if (Kept)
      ListIf(*Kept, Kept->Entry.Cycles);
  for (unsigned Index = 0; Index < MostWindows && ByWindow[Index]; ++Index)
    ListIf(*ByWindow[Index],
           Index < WindowCount && !isAmongSlowest(ByWindow[Index]->Entry));
}

SlowEntry *&EntryTimes::quickestOfSlowest() {
  SlowEntry **Found = Slowest;
  for (SlowEntry *&Kept : Slowest)
    if (*Found && (!Kept || Kept->Entry.Cycles < (*Found)->Entry.Cycles))
      Found = &Kept;
  return *Found;
}

/// Joins the two neighbouring windows that are closest for their age, and keeps
/// the slower of their entries.
void EntryTimes::joinTwoWindows(uint64_t NowNs) {
  auto Distance = [&](unsigned Index) {
    uint64_t EndNs = ByWindow[Index]->Entry.EndNs;
    return double(lessOrZero(ByWindow[Index + 1]->Entry.EndNs, EndNs)) /
           double(lessOrZero(NowNs, EndNs) + 1);
  };
  unsigned Gone = 0;
  for (unsigned Index = 1; Index + 1 < WindowCount; ++Index)
    Gone = Distance(Index) < Distance(Gone) ? Index : Gone;
  Gone += ByWindow[Gone + 1]->Entry.Cycles < ByWindow[Gone]->Entry.Cycles;
  SlowEntry *Spare = ByWindow[Gone];
  for (--WindowCount; Gone < WindowCount; ++Gone)
    ByWindow[Gone] = ByWindow[Gone + 1];
  ByWindow[WindowCount] = Spare;
}

void EntryTimes::offerToWindow(const TimedEntry &Entry) {
  if (TimedEntry *Last =
          WindowCount ? &ByWindow[WindowCount - 1]->Entry : nullptr;
      Last && Last->EndNs >> WindowBits >= Entry.EndNs >> WindowBits) {
    if (Entry.Cycles > Last->Cycles)
      *Last = Entry;
    return;
  }
  if (WindowCount == MostWindows)
    joinTwoWindows(Entry.EndNs);
  SlowEntry *&Added = ByWindow[WindowCount];
  if (Added || (Added = appendEntry(Priority::Low)))
    ByWindow[WindowCount++]->Entry = Entry;
}

void EntryTimes::offer(const TimedEntry &Entry) {
  SlowEntry *&Quickest = quickestOfSlowest();
  if (!Quickest)
    Quickest = appendEntry(Priority::Normal);
  bool HasMemory = Quickest;
  if (Quickest && Entry.Cycles > Quickest->Entry.Cycles)
    Quickest->Entry = Entry;
  offerToWindow(Entry);
  listSlowEntries();
  uint64_t ForAll = quickestOfSlowest() ? quickestOfSlowest()->Entry.Cycles : 0;
  uint64_t ForWindow =
      WindowCount ? ByWindow[WindowCount - 1]->Entry.Cycles : ForAll;
  Threshold.store(HasMemory ? smaller(ForAll, ForWindow) : Entry.Cycles);
  LastWindow.store(CurrentWindow.load());
}

void EntryTimes::clear() {
  for (Shared<Durations *> &Octave : Octaves)
    for (unsigned Step = 0; Octave.load() && Step < Durations::Steps; ++Step) {
      Octave.load()->Counts[Step].clear();
      Octave.load()->Suspended[Step].clear();
    }
  forEachCell([](SlowEntry &Kept) { Kept.Entry.Cycles = 0; });
  WindowCount = 0;
  listSlowEntries();
  Threshold.store(0);
}

static void addPlace(TimedEntry &Entry, const PlacedSamples &Taken) {
  PlacedSamples &Rest = Entry.Places[0], *Lightest = &Entry.Places[1];
  for (PlacedSamples &Place : Entry.Places) {
    if (Place.Place == Taken.Place && Place.Kind == Taken.Kind) {
      Place.Ns += Taken.Ns;
      Place.Count += Taken.Count;
      return;
    }
    if (&Place != &Rest && Place.Ns < Lightest->Ns)
      Lightest = &Place;
  }
  Rest.Ns += Lightest->Ns;
  Rest.Count += Lightest->Count;
  *Lightest = Taken;
}

uint64_t RecentSamples::copyTo(TimedEntry &Entry, uint64_t StartTsc,
                               uint64_t EndTsc) const {
  uint64_t Oldest = lessOrZero(Count, Capacity), Index = Count;
  for (; Index > Oldest; --Index) {
    const auto &[Cycles, Taken] = Ring[(Index - 1) % Capacity];
    if (Cycles < StartTsc)
      return 0;
    if (Cycles <= EndTsc)
      addPlace(Entry, Taken);
  }
  return Oldest ? smaller(Ring[Oldest % Capacity].Cycles, EndTsc) - StartTsc
                : 0;
}

void EntryTimes::add(const EntryTimes &Other, Tree &Paths) {
  for (const Shared<Durations *> &Octave : Other.Octaves)
    if (const Durations *Buckets = Octave.load())
      Buckets->forEachBucket(
          [&](uint64_t, uint64_t Cycles, uint64_t Entries, uint64_t Suspended) {
            count(Cycles, Suspended, Entries);
          });
  Other.forEachCell([&](const SlowEntry &Kept) {
    if (Kept.Listing.load() == live::Unlisted)
      return;
    TimedEntry Copy = Kept.Entry;
    auto MoveToPaths = [&](live::Ref<live::Path> &Place) {
      if (Node *Path = nodeAt(Place))
        Place = refTo(copyPath(Paths, *Path));
    };
    for (PlacedSamples &Taken : Copy.Places)
      MoveToPaths(Taken.Place);
    MoveToPaths(Copy.Longest.BegunAt);
    offer(Copy);
  });
}

} // namespace cygnet::runtime
