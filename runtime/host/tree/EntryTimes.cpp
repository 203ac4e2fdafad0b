//===- EntryTimes.cpp - How long the entries of a root take ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/EntryTimes.h"
#include "host/base/System.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

using live::Durations;
using live::SlowEntry;

// A signal handler may come to these two, so each pointer is set only once.

EntryTimes *EntryTimes::findOrCreate(DetailedNode &Root) {
  if (auto *Added = Root.Durations.load()
                        ? nullptr
                        : create<EntryTimes>(Priority::Normal)) {
    Added->Root = refTo(Root);
    Root.Durations.exchangeIf(nullptr, Added);
  }
  return Root.Durations.load();
}

bool EntryTimes::count(uint64_t Ticks, uint64_t Entries) {
  unsigned Octave = Ticks < Durations::Steps
                        ? 0
                        : 64 - Durations::StepBits - __builtin_clzll(Ticks);
  Durations *Buckets = Octaves[Octave].load();
  if (!Buckets) {
    if (!(Buckets = live::append<Durations>(Priority::Normal)))
      return false;
    Buckets->Root = Root;
    Buckets->Octave = Octave;
    Octaves[Octave].exchangeIf(nullptr, live::list(Buckets));
    Buckets = Octaves[Octave].load();
  }
  Buckets->Counts[(Octave ? Ticks >> (Octave - 1) : Ticks) % Durations::Steps]
      .add(Entries);
  return true;
}

SlowEntry *EntryTimes::appendEntry(Priority Level) const {
  auto *Added = live::append<SlowEntry>(Level);
  if (Added)
    Added->Root = Root;
  return Added;
}

bool EntryTimes::isAmongSlowest(const TimedEntry &Entry) const {
  for (const SlowEntry *Kept : Slowest)
    if (Kept && Kept->Entry.Ticks == Entry.Ticks &&
        Kept->Entry.EndNs == Entry.EndNs)
      return true;
  return false;
}

void EntryTimes::listSlowEntries() {
  auto ListIf = [](SlowEntry &Kept, bool IsWanted) {
    Kept.Listing.store(IsWanted ? SlowEntry::CellKind : live::Kind::Unlisted);
  };
  for (SlowEntry *Kept : Slowest)
    if (Kept)
      ListIf(*Kept, Kept->Entry.Ticks);
  for (unsigned Index = 0; Index < MostWindows && ByWindow[Index]; ++Index)
    ListIf(*ByWindow[Index],
           Index < WindowCount && !isAmongSlowest(ByWindow[Index]->Entry));
}

SlowEntry *&EntryTimes::quickestOfSlowest() {
  SlowEntry **Found = Slowest;
  for (SlowEntry *&Kept : Slowest)
    if (*Found && (!Kept || Kept->Entry.Ticks < (*Found)->Entry.Ticks))
      Found = &Kept;
  return *Found;
}

/// Joins the two neighbouring windows that are closest for their age, and keeps
/// the slower of their entries.
void EntryTimes::joinTwoWindows(uint64_t NowNs) {
  auto Distance = [&](unsigned Index) {
    uint64_t EndNs = ByWindow[Index]->Entry.EndNs;
    return double(advance(EndNs, ByWindow[Index + 1]->Entry.EndNs)) /
           double(advance(EndNs, NowNs) + 1);
  };
  unsigned Gone = 0;
  for (unsigned Index = 1; Index + 1 < WindowCount; ++Index)
    Gone = Distance(Index) < Distance(Gone) ? Index : Gone;
  Gone += ByWindow[Gone + 1]->Entry.Ticks < ByWindow[Gone]->Entry.Ticks;
  SlowEntry *Spare = ByWindow[Gone];
  for (--WindowCount; Gone < WindowCount; ++Gone)
    ByWindow[Gone] = ByWindow[Gone + 1];
  ByWindow[WindowCount] = Spare;
}

void EntryTimes::offerToWindow(const TimedEntry &Entry) {
  if (TimedEntry *Last =
          WindowCount ? &ByWindow[WindowCount - 1]->Entry : nullptr;
      Last && Last->EndNs >> WindowBits >= Entry.EndNs >> WindowBits) {
    if (Entry.Ticks > Last->Ticks)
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
  if (Quickest && Entry.Ticks > Quickest->Entry.Ticks)
    Quickest->Entry = Entry;
  offerToWindow(Entry);
  listSlowEntries();
  uint64_t ForAll = quickestOfSlowest() ? quickestOfSlowest()->Entry.Ticks : 0;
  uint64_t ForWindow =
      WindowCount ? ByWindow[WindowCount - 1]->Entry.Ticks : ForAll;
  Threshold.store(HasMemory ? smaller(ForAll, ForWindow) : Entry.Ticks);
  LastWindow.store(CurrentWindow.load());
}

void EntryTimes::clear() {
  for (Shared<Durations *> &Octave : Octaves)
    for (unsigned Step = 0; Octave.load() && Step < Durations::Steps; ++Step)
      Octave.load()->Counts[Step].clear();
  forEachCell([](SlowEntry &Kept) { Kept.Entry.Ticks = 0; });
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

static void takeSamples(TimedEntry &Entry, uint64_t StartTicks,
                        const RecentSamples &Recent) {
  uint64_t Oldest = advance(RecentSamples::Capacity, Recent.Count),
           Index = Recent.Count;
  uint64_t EndTicks = StartTicks + Entry.Ticks;
  for (; Index > Oldest; --Index) {
    const auto &[Ticks, Taken] =
        Recent.Ring[(Index - 1) % RecentSamples::Capacity];
    if (Ticks < StartTicks)
      return;
    if (Ticks <= EndTicks)
      addPlace(Entry, Taken);
  }
  if (Oldest)
    Entry.SampledTicks =
        advance(Recent.Ring[Oldest % RecentSamples::Capacity].Ticks, EndTicks);
}

[[gnu::noinline]] static void keepSlowEntry(Thread &Caller, EntryTimes &Times,
                                            const layout::RootEntry &Entry,
                                            uint64_t Ticks) {
  // This is a handler that has come although the thread blocks signals.
  if (Caller.Figures->Lock.isHeldByCaller())
    return;
  TimedEntry Ended{Ticks, Ticks, monotonicNs(), Caller.Tid.load(),
                   Entry.IsCollected};
  ScopedLock Changing(Caller.Figures->Lock);
  if (Caller.Recent)
    takeSamples(Ended, Entry.StartTicks, *Caller.Recent);
  Times.offer(Ended);
}

void endEntry(const layout::RootEntry &Entry) {
  Thread *Caller = CallingThread;
  if (!Entry.StartTicks || !Caller || !MayReadTicks.load() ||
      !IsRecording.load())
    return;
  uint64_t Ticks = larger<uint64_t>(advance(Entry.StartTicks, readTicks()), 1);
  auto *Root = static_cast<DetailedNode *>(Entry.Root);
  // The entry may have begun before a fork, or on a fiber that has moved.
  if (Root->Owner != &Caller->Paths)
    Root = detailsOf(copyPath(Caller->Paths, *Root));
  EntryTimes *Times = Root ? EntryTimes::findOrCreate(*Root) : nullptr;
  if (Times && Times->count(Ticks) && Times->mayKeep(Ticks))
    keepSlowEntry(*Caller, *Times, Entry, Ticks);
}

void addEntryTimes(const EntryTimes &From, DetailedNode &Into, Thread &Group) {
  EntryTimes *Sum = EntryTimes::findOrCreate(Into);
  if (!Sum)
    return;
  From.forEachBucket([&](uint64_t, uint64_t Ticks, uint64_t Count) {
    Sum->count(Ticks, Count);
  });
  From.forEachSlowEntry([&](TimedEntry Copy) {
    for (PlacedSamples &Taken : Copy.Places)
      if (Node *Path = nodeAt(Taken.Place))
        Taken.Place = refTo(copyPath(Group.Paths, *Path));
    Sum->offer(Copy);
  });
}

} // namespace cygnet::runtime
