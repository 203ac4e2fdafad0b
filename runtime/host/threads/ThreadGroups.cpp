//===- ThreadGroups.cpp - What becomes of ended threads -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/threads/ThreadGroups.h"
#include "host/threads/Part.h"
#include "host/threads/Recording.h"
#include "host/tree/Tree.h"
#include <assert.h>

namespace cygnet::runtime {

static constexpr unsigned MostKeptThreads = 128;
/// Past this many groups, all other names share one group.
static constexpr unsigned MostGroups = 128;
/// No more threads are kept once the memory in use reaches the limit divided by
/// this.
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

static bool hasFigures(const Node &Path) {
  const live::Samples *Samples = Path.Samples.load();
  bool HasAny = live::own().recordedCalls(*Path.Figures) ||
                (Samples && !Samples->Counts.empty());
  for (unsigned Index = 1; Index < Path.counterCount(); ++Index)
    HasAny |= Path.counter(Index).load() != 0;
  return HasAny;
}

static void addPathFigures(Node &From, Tree &Into) REQUIRES(FiguresLock) {
  Node *Sum = !hasFigures(From) ? nullptr
              : From.AnnexKind
                  ? findAnnex(copyPath(Into, *From.Parent), From.AnnexKind)
                  : &copyPath(Into, From);
  if (!Sum)
    return;
  Sum->Figures->FrozenCalls += live::own().recordedCalls(*From.Figures);
  if (const live::Samples *Samples = From.Samples.load())
    Samples->Counts.forEachKind([&](Sample Taken) { addSample(*Sum, Taken); });
  for (unsigned Index = 1; Index < From.counterCount(); ++Index)
    Sum->counter(Index).add(From.counter(Index).load());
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
  Part::forEach([&](Part &Listener) { Listener.addFigures(Ended, *Group); });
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
