//===- Requests.cpp - Entries that threads take turns to run --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#define CYGNET_LINKED
#include "host/entries/Requests.h"
#include "cygnet/cygnet.h"
#include "host/base/Caveats.h"
#include "host/entries/RegionNames.h"
#include "host/entries/RequestPool.h"
#include "host/entries/Roots.h"
#include "host/entries/Timing.h"
#include "host/threads/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

uint64_t createRequest(const layout::Site &Site, bool IsRunAtOnce) {
  if (!OpenEntries::ofCaller())
    return 0;
  Node *Path = nullptr, *Timed = nullptr;
  if (Site.Flags & format::SiteRoot) {
    EnteredRoot Entered = enterRoot(Site);
    Path = Entered.Inside.node();
    Timed = Entered.Timed;
  } else if (Node *Caller = currentNode()) {
    Path = Timed = &findCallee(*Caller, Site);
    record(Path->slowCalls());
  }
  uint64_t Handle = Path ? takeRequest() : 0;
  if (Request *Added = findRequest(Handle)) {
    Added->Path.store(Path);
    Added->Timed.store(Timed);
    Added->StartTsc.store(startTiming());
    Added->PausedAtTsc.store(IsRunAtOnce ? 0 : Added->StartTsc.load());
    Added->PausedAt.store(Path);
    Added->SuspendedCycles.store(0);
    Added->LongestCycles.store(0);
    Added->HasSamples.store(false);
    if (layout::ParkedRegions *Parked = Added->Parked.load())
      Parked->Count = 0;
  }
  return Handle;
}

static void endPause(Request &Paused, uint64_t NowTsc) {
  uint64_t SinceTsc = Paused.PausedAtTsc.load();
  uint64_t Cycles = SinceTsc ? lessOrZero(NowTsc, SinceTsc) : 0;
  Paused.SuspendedCycles.store(Paused.SuspendedCycles.load() + Cycles);
  if (Cycles <= Paused.LongestCycles.load())
    return;
  Paused.LongestCycles.store(Cycles);
  Paused.LongestStartTsc.store(SinceTsc);
  Paused.LongestAt.store(Paused.PausedAt.load());
}

void startRunning(OpenEntries &Open, uint64_t Handle, EntryKind Kind,
                  Node *At) {
  Request *Found = findRequest(Handle);
  int64_t Runners = Found ? changeRunners(*Found, Handle, 1) : -1;
  if (Runners < 0)
    return (void)Open.enter(Context::current(), Kind);
  Node &Own = Open.ownCopyOf(At ? *At : *Found->Path.load());
  if (Kind == EntryKind::Request && Own.kind() == format::SiteKind::Request) {
    Own.AlwaysMisses = true;
    Context::of(Own).redirect(Own);
  }
  OpenEntry &Run = Open.enter(Context::of(Own), Kind);
  Run.Request = Handle;
  Run.StartTsc = startTiming();
  if (!Runners)
    endPause(*Found, Run.StartTsc);
}

[[gnu::noinline]] static void
collectSamples(Request &Sampled, uint64_t StartTsc, uint64_t EndTsc) {
  if (Sampled.AreSamplesInUse.exchange(true))
    return;
  if (!Sampled.Samples.load())
    Sampled.Samples.store(create<TimedEntry>(Priority::Low));
  if (TimedEntry *Samples = Sampled.Samples.load()) {
    if (!Sampled.HasSamples.exchange(true))
      *Samples = {};
    copySamples(*Samples, StartTsc, EndTsc);
  }
  Sampled.AreSamplesInUse.store(false);
}

void stopRunning(const OpenEntry &Ran, Node *Place) {
  Request *Found = findRequest(Ran.Request);
  if (!Found)
    return;
  uint64_t NowTsc = tscIfAllowed();
  if (Ran.StartTsc && wasSampledSince(Ran.StartTsc))
    collectSamples(*Found, Ran.StartTsc, NowTsc);
  Found->PausedAtTsc.store(NowTsc);
  Found->PausedAt.store(Place);
  changeRunners(*Found, Ran.Request, -1);
}

[[gnu::noinline]] static void keepRequest(EntryTimes &Times, Request &Ended,
                                          uint64_t Cycles) {
  TimedEntry Entry{};
  if (Ended.HasSamples.load() && !Ended.AreSamplesInUse.exchange(true)) {
    Entry = *Ended.Samples.load();
    Ended.AreSamplesInUse.store(false);
  }
  Entry.Cycles = Cycles;
  Entry.SuspendedCycles = smaller(Ended.SuspendedCycles.load(), Cycles);
  Entry.SampledCycles = Cycles - Entry.SuspendedCycles;
  Entry.IsCollected = Context::of(*Ended.Path.load()).collects();
  if (Node *At = Ended.LongestCycles.load() ? Ended.LongestAt.load() : nullptr)
    Entry.Longest.BegunAt = refTo(copyPath(CallingThread->Paths, *At));
  Entry.Longest.Cycles = Ended.LongestCycles.load();
  Entry.Longest.AfterCycles =
      Entry.Longest.Cycles
          ? lessOrZero(Ended.LongestStartTsc.load(), Ended.StartTsc.load())
          : 0;
  keepSlowEntry(Times, Entry);
}

void endRequest(uint64_t Handle, const OpenEntry *Ran) {
  Request *Found = findRequest(Handle);
  int64_t Runners = Found ? closeRequest(*Found, Handle) : -1;
  if (Runners < 0)
    return;
  OpenEntries *Open = OpenEntries::Callers;
  if (uint64_t NowTsc = Found->StartTsc.load() && Open ? tscIfAllowed() : 0) {
    if (!Runners)
      endPause(*Found, NowTsc);
    if (Ran && Ran->StartTsc && wasSampledSince(Ran->StartTsc))
      collectSamples(*Found, Ran->StartTsc, NowTsc);
    uint64_t Cycles =
        larger<uint64_t>(lessOrZero(NowTsc, Found->StartTsc.load()), 1);
    if (EntryTimes *Times =
            countEntry(Open->ownCopyOf(*Found->Timed.load()), Cycles,
                       smaller(Found->SuspendedCycles.load(), Cycles)))
      keepRequest(*Times, *Found, Cycles);
  }
  releaseRequest(*Found, Handle);
}

static void resumeRequest(uint64_t Handle) {
  Request *Found = findRequest(Handle);
  OpenEntries *Open = Found ? OpenEntries::ofCaller() : nullptr;
  if (!Open || !Open->makeRoom())
    return;
  startRunning(*Open, Handle, EntryKind::Request);
  if (auto *Parked =
          Found->Parked.load() ? Found->Parked.exchange(nullptr) : nullptr) {
    CYGNET_ENTRY(unpark_regions)(Parked);
    Found->Parked.store(Parked);
  }
}

/// Makes a request keep the regions that the calling thread has begun in it.
[[gnu::noinline]] static void parkRegions(uint64_t Handle) {
  Request *Found = findRequest(Handle);
  layout::ParkedRegions *Parked =
      Found ? Found->Parked.exchange(nullptr) : nullptr;
  if (Found &&
      (Parked || (Parked = create<layout::ParkedRegions>(Priority::Low)))) {
    CYGNET_ENTRY(park_regions)(Parked, Parked->Most);
    Found->Parked.store(Parked);
  }
}

/// Moves the thread out of the request of \p Run, and takes that entry out.
static OpenEntry leaveRequest(OpenEntries &Open, OpenEntry &Run) {
  auto IsRequest = [](const OpenEntry &Entry) {
    return Entry.Kind == EntryKind::Request;
  };
  bool IsInnermost = Open.find(IsRequest) == &Run;
  OpenEntry Left = Open.remove(Run);
  Node *Own = Left.Inside.node();
  if (Own && !isOnCurrentPath(Own->Id))
    addCaveat(CaveatCode::RegionNotEnded);
  else if (IsInnermost)
    Left.Before.makeCurrent();
  // A callee of the request may be doing this. Its exit will move the thread to
  // the request's place, which must then stand for the place before.
  if (Own && Own->AlwaysMisses && !Open.find([&](const OpenEntry &Entry) {
        return IsRequest(Entry) && Entry.Inside == Left.Inside;
      })) {
    Node *Before = Left.Before.node();
    Left.Inside.redirect(Before ? *Before : CallingThread->Paths.Top);
  }
  return Left;
}

static OpenEntry *findRun(OpenEntries *Open, uint64_t Handle) {
  return Open ? Open->find([&](const OpenEntry &Entry) {
    return Entry.Request == Handle && Entry.Kind == EntryKind::Request;
  })
              : nullptr;
}

} // namespace cygnet::runtime

using namespace cygnet;
using namespace cygnet::runtime;

cygnet_request *cygnet_request_begin(const char *Name) {
  uint64_t Handle = createRequest(siteNamed(format::SiteKind::Request, Name));
  resumeRequest(Handle);
  return reinterpret_cast<cygnet_request *>(Handle);
}

void cygnet_request_resume(cygnet_request *Request) {
  resumeRequest(reinterpret_cast<uint64_t>(Request));
}

void cygnet_request_suspend(cygnet_request *Request) {
  OpenEntries *Open = OpenEntries::Callers;
  OpenEntry *Run = findRun(Open, reinterpret_cast<uint64_t>(Request));
  if (!Run)
    return;
  Context Place = Context::current();
  Node *PausedAt = (Place == Run->Inside ? Run->Before : Place).node();
  if (Run != Open->top())
    parkRegions(Run->Request);
  stopRunning(leaveRequest(*Open, *Run), PausedAt);
}

void cygnet_request_end(cygnet_request *Request) {
  auto Handle = reinterpret_cast<uint64_t>(Request);
  OpenEntries *Open = Handle ? OpenEntries::ofCaller() : nullptr;
  OpenEntry *Run = findRun(Open, Handle);
  OpenEntry Left = Run ? leaveRequest(*Open, *Run) : OpenEntry();
  endRequest(Handle, Run ? &Left : nullptr);
}
