//===- ThreadGroups.cpp - What becomes of ended threads -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/ThreadGroups.h"
#include "host/tree/Extension.h"
#include "host/tree/Recording.h"
#include "host/tree/Tree.h"
#include <assert.h>

namespace cygnet::runtime {

static constexpr unsigned MostKeptThreads = 128;
/// Past this many groups, all other names share one.
static constexpr unsigned MostGroups = 128;
/// No more threads are kept once this part of the memory limit is in use.
static constexpr uint64_t KeptMemoryDivisor = 16;

static Shared<unsigned> KeptThreads;

void forgetKeptThreads() { KeptThreads.store(0); }

static bool mayKeepThread() {
  return KeptThreads.load() < MostKeptThreads &&
         memoryUsed() < memoryLimit() / KeptMemoryDivisor;
}

static void namePattern(const ThreadName &Name, ThreadName &Pattern) {
  format::writeNamePattern(textOf(Name.data()), Pattern.clear());
}

/// A group has the exact name of its threads until one of them differs.
static Thread *findOrAddGroup(const ThreadName &Name) REQUIRES(FiguresLock) {
  ThreadName Pattern, GroupPattern;
  namePattern(Name, Pattern);
  unsigned Groups = 0;
  Thread *Found = nullptr, *Newest = nullptr;
  forEachThread([&](Thread &Group) {
    if (Found || Group.State.load() != Thread::Phase::Group)
      return;
    ++Groups;
    Newest = &Group;
    ScopedLock Reading(Group.Lock);
    namePattern(Group.Name, GroupPattern);
    if (!isEqual(GroupPattern.data(), Pattern.data()))
      return;
    if (!isEqual(Group.Name.data(), Name.data()))
      Group.Name.clear() << Pattern.data();
    Found = &Group;
  });
  if (Found || Groups > MostGroups)
    return Found ? Found : Newest;

  Thread *Added = createThread();
  if (!Added)
    return nullptr;
  ScopedLock Naming(Added->Lock);
  Added->Name << (Groups == MostGroups ? format::OtherThreadsName
                                       : Name.data());
  Added->State.store(Thread::Phase::Group);
  return Added;
}

static void addPathFigures(Node &From, Tree &Into) REQUIRES(FiguresLock) {
  if (!hasFigures(From))
    return;
  Node &Sum = copyPath(Into, From);
  Sum.Figures->FrozenCalls += live::own().recordedCalls(*From.Figures);
  if (const live::Samples *Own = From.Samples.load())
    Own->Counts.forEachKind([&](Sample Taken) { addSample(Sum, Taken); });
  DetailedNode *Details = detailsOf(From), *DetailSums = detailsOf(Sum);
  if (!Details || !DetailSums)
    return;
  for (unsigned Kind = 0; Kind <= static_cast<unsigned>(Detail::Last); ++Kind)
    DetailSums->details().Counts[Kind].add(
        Details->details().Counts[Kind].load());
  if (const live::Samples *Held = Details->SamplesWhileHeld.load())
    Held->Counts.forEachKind(
        [&](Sample Taken) { addSampleWhileHeld(*DetailSums, Taken); });
}

/// Only a holder of FiguresLock uses the history of a group.
static void addHistory(Thread &Ended, Thread &Group)
    REQUIRES(FiguresLock) PASSES_LOCKS_ON {
  ScopedLock Reading(Ended.Figures->Lock);
  for (Moment Kept : Ended.History) {
    Kept.Place = refTo(copyPath(Group.Paths, *nodeAt(Kept.Place)));
    Group.History.add(*Group.Figures, Kept);
  }
  Ended.Paths.forEachNode([&](Node &Path) {
    DetailedNode *Root = detailsOf(Path);
    const EntryTimes *Times = Root ? Root->Durations.load() : nullptr;
    if (DetailedNode *Sum =
            Times ? detailsOf(copyPath(Group.Paths, Path)) : nullptr)
      addEntryTimes(*Times, *Sum, Group);
  });
}

static void moveToGroup(Thread &Ended) REQUIRES(FiguresLock) {
  assert(Ended.State.load() == Thread::Phase::Claimed);
  ThreadName Name;
  TimeTotals Times;
  uint64_t Count = 0;
  {
    ScopedLock Reading(Ended.Lock);
    Name << Ended.Name.data();
    Times = Ended.Times.recorded();
    Count = Ended.Count;
  }
  Thread *Group = findOrAddGroup(Name);
  if (!Group)
    return;
  Ended.Paths.forEachNode([&](Node &Path) REQUIRES(FiguresLock) {
    addPathFigures(Path, Group->Paths);
  });
  addHistory(Ended, *Group);
  Extension::forEach(
      [&](Extension &Attached) { Attached.addFigures(Ended, *Group); });
  clearFigures(Ended);
  renumber(Ended);
  ScopedLock Adding(Group->Lock);
  Group->Times.add(Times);
  Group->Count += Count;
  publish(*Group);
}

Thread *reuseEndedThread() {
  using Phase = Thread::Phase;
  for (Thread *Ended = firstThread(); Ended; Ended = Ended->Next.load()) {
    if (Ended->State.load() != Phase::Ended ||
        !Ended->State.exchangeIf(Phase::Ended, Phase::Claimed))
      continue;
    if (isAlive(Ended->Tid.load())) {
      Ended->State.store(Phase::Ended);
    } else if (mayKeepThread()) {
      KeptThreads.add(1);
      Ended->State.store(Phase::Kept);
    } else if (FiguresLock.tryLock()) {
      moveToGroup(*Ended);
      FiguresLock.unlock();
      return Ended;
    } else {
      // A save may hold the lock for long, and a new Thread costs less.
      Ended->State.store(Phase::Ended);
      return nullptr;
    }
  }
  return nullptr;
}

} // namespace cygnet::runtime
