//===- EntryTimes.cpp - How long the entries of a root take ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/EntryTimes.h"
#include "host/base/System.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

/// A signal handler may come here too, so the pointer is set only once.
template <typename Type>
static Type *findOrCreate(Shared<Type *> &Place, size_t Count = 1) {
  if (Type *Known = Place.load())
    return Known;
  Place.exchangeIf(nullptr, create<Type>(Priority::Normal, Count));
  return Place.load();
}

bool EntryTimes::count(uint64_t Ticks, uint64_t Entries) {
  unsigned Octave = Ticks < Steps ? 0 : 64 - StepBits - __builtin_clzll(Ticks);
  Counter *Counts = findOrCreate(Octaves[Octave], Steps);
  if (Counts)
    Counts[(Octave ? Ticks >> (Octave - 1) : Ticks) % Steps].add(Entries);
  return Counts;
}

bool EntryTimes::isAmongSlowest(const SlowEntry &Entry) const {
  for (const SlowEntry *Kept : Slowest)
    if (Kept && Kept->Ticks == Entry.Ticks && Kept->EndNs == Entry.EndNs)
      return true;
  return false;
}

SlowEntry *&EntryTimes::quickestOfSlowest() {
  SlowEntry **Found = Slowest;
  for (SlowEntry *&Entry : Slowest)
    if (*Found && (!Entry || Entry->Ticks < (*Found)->Ticks))
      Found = &Entry;
  return *Found;
}

/// Of the two neighbours that are closest for their age, the quicker one goes.
void EntryTimes::joinTwoWindows(uint64_t NowNs) {
  auto Distance = [&](unsigned Index) {
    uint64_t EndNs = ByWindow[Index]->EndNs;
    return double(advance(EndNs, ByWindow[Index + 1]->EndNs)) /
           double(advance(EndNs, NowNs) + 1);
  };
  unsigned Gone = 0;
  for (unsigned Index = 1; Index + 1 < WindowCount; ++Index)
    Gone = Distance(Index) < Distance(Gone) ? Index : Gone;
  Gone += ByWindow[Gone + 1]->Ticks < ByWindow[Gone]->Ticks;
  SlowEntry *Spare = ByWindow[Gone];
  for (--WindowCount; Gone < WindowCount; ++Gone)
    ByWindow[Gone] = ByWindow[Gone + 1];
  ByWindow[WindowCount] = Spare;
}

void EntryTimes::offerToWindow(const SlowEntry &Entry) {
  if (SlowEntry *Last = WindowCount ? ByWindow[WindowCount - 1] : nullptr;
      Last && Last->EndNs >> WindowBits >= Entry.EndNs >> WindowBits) {
    if (Entry.Ticks > Last->Ticks)
      *Last = Entry;
    return;
  }
  if (WindowCount == MostWindows)
    joinTwoWindows(Entry.EndNs);
  SlowEntry *&Added = ByWindow[WindowCount];
  if (Added || (Added = create<SlowEntry>(Priority::Low)))
    *ByWindow[WindowCount++] = Entry;
}

void EntryTimes::offer(const SlowEntry &Entry) {
  SlowEntry *&Quickest = quickestOfSlowest();
  if (!Quickest)
    Quickest = create<SlowEntry>(Priority::Normal);
  bool HasMemory = Quickest;
  if (Quickest && Entry.Ticks > Quickest->Ticks)
    *Quickest = Entry;
  offerToWindow(Entry);
  uint64_t ForAll = quickestOfSlowest() ? quickestOfSlowest()->Ticks : 0;
  uint64_t ForWindow = WindowCount ? ByWindow[WindowCount - 1]->Ticks : ForAll;
  Threshold.store(HasMemory ? smaller(ForAll, ForWindow) : Entry.Ticks);
  LastWindow.store(CurrentWindow.load());
}

void EntryTimes::clear() {
  for (Shared<Counter *> &Octave : Octaves)
    for (unsigned Step = 0; Octave.load() && Step < Steps; ++Step)
      Octave.load()[Step].clear();
  for (SlowEntry *Entry : Slowest)
    if (Entry)
      Entry->Ticks = 0;
  WindowCount = 0;
  Threshold.store(0);
}

static void addPlace(SlowEntry &Entry, const PlacedSamples &Taken) {
  PlacedSamples &Rest = Entry.Places[0], *Lightest = &Entry.Places[1];
  for (PlacedSamples &Place : Entry.Places) {
    if (Place.Path == Taken.Path && Place.Kind == Taken.Kind) {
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

static void takeSamples(SlowEntry &Entry, uint64_t StartTicks,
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
  if (Caller.HistoryLock.isHeldByCaller())
    return;
  SlowEntry Ended{Ticks, Ticks, monotonicNs(), Caller.Tid.load(),
                  Entry.IsCollected};
  ScopedLock Changing(Caller.HistoryLock);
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
  EntryTimes *Times = Root ? findOrCreate(Root->Durations) : nullptr;
  if (Times && Times->count(Ticks) && Times->mayKeep(Ticks))
    keepSlowEntry(*Caller, *Times, Entry, Ticks);
}

void addEntryTimes(const EntryTimes &From, DetailedNode &Into, Thread &Group) {
  EntryTimes *Sum = findOrCreate(Into.Durations);
  if (!Sum)
    return;
  From.forEachBucket([&](unsigned, uint64_t Ticks, uint64_t Count) {
    Sum->count(Ticks, Count);
  });
  From.forEachSlowEntry([&](SlowEntry Copy) {
    for (PlacedSamples &Place : Copy.Places)
      Place.Path = Place.Path ? &copyPath(Group.Paths, *Place.Path) : nullptr;
    Sum->offer(Copy);
  });
}

} // namespace cygnet::runtime
