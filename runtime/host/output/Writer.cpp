//===- Writer.cpp - From the runtime's data to records --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/output/Writer.h"
#include "host/base/Caveats.h"
#include "host/devices/DeviceCounts.h"
#include "host/sampling/CpuSampler.h"
#include "host/tree/Recording.h"
#include "host/tree/ThreadLife.h"
#include "host/tree/Tree.h"

namespace cygnet::runtime {

namespace {
/// The nodes that one save has written, by their numbers.
class WrittenNodes {
public:
  WrittenNodes()
      : HighestNumber(highestNodeNumber()),
        Bits(bytes() <= sizeof(FewBits)
                 ? FewBits
                 : static_cast<uint8_t *>(mapMemory(bytes()))) {
    for (size_t I = 0; Bits == FewBits && I < bytes(); ++I)
      Bits[I] = 0;
  }
  ~WrittenNodes() {
    if (Bits != FewBits)
      unmapMemory(Bits, bytes());
  }

  /// A node that was added during the save waits for the next one.
  bool covers(const Node &Path) const { return Path.Number <= HighestNumber; }
  /// Without memory for the bits, each node must be written in its turn.
  bool isKept() const { return Bits; }
  bool has(const Node &Path) const {
    return !Bits || (Bits[Path.Number / 8] >> Path.Number % 8 & 1);
  }
  void add(const Node &Path) {
    if (Bits)
      Bits[Path.Number / 8] |= 1 << Path.Number % 8;
  }

private:
  size_t bytes() const { return HighestNumber / 8 + 1; }

  static inline uint8_t FewBits[4096];
  uint32_t HighestNumber;
  uint8_t *Bits;
};

class Writer {
public:
  Writer(Encoder &Out, uint64_t StartNs) : Out(Out), StartNs(StartNs) {}

  void putThread(Thread &Owner) REQUIRES(FiguresLock);
  void putDeviceCounts() REQUIRES(FiguresLock);
  void putCaveats();

private:
  uint64_t siteNumber(const KnownSite &Needed);
  uint64_t moduleNumber(const KnownModule *Needed);
  void putPath(Node &Path) REQUIRES(FiguresLock);
  void putDetails(DetailedNode &Path) REQUIRES(FiguresLock);
  void putSamples(const Node &Path, const SampleCounts &Samples,
                  format::SampleRole Role);
  void putHistory(Thread &Owner);
  void putEntries(const Node &Root, const EntryTimes &Times);
  bool isWritten(const Node &Path) const {
    return !Path.Parent || (Written.covers(Path) && Written.has(Path));
  }

  Encoder &Out;
  uint64_t StartNs;
  double NsPerTick = HasTimedEntries.load() ? nsPerTick() : 0;
  WrittenNodes Written;
  const KnownSite *LastSite = nullptr;
  const KnownModule *LastModule = nullptr;
  uint64_t ThreadNumber = 0;
  bool HasRoot = false;
};
} // namespace

/// Writes the sites up to \p Needed, unless they are written already.
uint64_t Writer::siteNumber(const KnownSite &Needed) {
  while (!LastSite || LastSite->Number < Needed.Number) {
    LastSite = LastSite ? LastSite->Next.load() : &firstSite();
    Out.put(toRecord(LastSite->Site));
  }
  return Needed.Number;
}

uint64_t Writer::moduleNumber(const KnownModule *Needed) {
  if (!Needed)
    return 0;
  while (!LastModule || LastModule->Number < Needed->Number) {
    LastModule = LastModule ? LastModule->Next.load() : firstModule();
    Out.put(LastModule->Record);
  }
  return Needed->Number;
}

void Writer::putSamples(const Node &Path, const SampleCounts &Samples,
                        format::SampleRole Role) {
  Samples.forEachKind([&](Sample Sum) {
    Out.put(format::Samples{ThreadNumber, Path.Number,
                            static_cast<uint64_t>(Sum.Kind), Sum.Count,
                            Sum.Weight, static_cast<uint64_t>(Role)});
  });
}

void Writer::putDetails(DetailedNode &Path) {
  if (Path.flags() & format::SiteRoot) {
    Out.put(format::Root{Path.Number, Path[Detail::RootEntries].load()});
  } else if (format::isTarget(Path.kind())) {
    // The probe of a region's host version counts the launches that fell back.
    uint64_t Calls =
        Path.kind() == format::SiteKind::Target ? recordedCalls(Path) : 0;
    Out.put(format::Transfer{
        Path.Number, Path[Detail::BytesToDevice].load(),
        Path[Detail::BytesFromDevice].load(),
        advance(Path[Detail::DeviceLaunches].load(), Calls),
        Path[Detail::TimedLaunches].load(), Path[Detail::TimedNs].load(),
        Path[Detail::WaitedNs].load()});
  } else {
    uint64_t TestsOk = Path[Detail::LockTestsOk].load();
    uint64_t Tests = Path[Detail::LockTests].load();
    uint64_t Sets = format::isThreadsLock(Path.kind())
                        ? advance(Tests, recordedCalls(Path))
                        : Path[Detail::LockSets].load();
    Out.put(format::Lock{Path.Number, Sets, TestsOk, advance(TestsOk, Tests)});
    putSamples(Path, Path.SamplesWhileHeld, format::SampleRole::WhileHeld);
  }
}

/// The probe of a mutex counts each attempt, but only one that took the mutex
/// is a call.
static uint64_t callsOf(Node &Path) REQUIRES(FiguresLock) {
  if (!format::isThreadsLock(Path.kind()))
    return recordedCalls(Path);
  DetailedNode &Lock = *detailsOf(Path);
  uint64_t Failures =
      advance(Lock[Detail::LockTestsOk].load(), Lock[Detail::LockTests].load());
  return advance(Failures, recordedCalls(Path));
}

/// Writes \p Path after those of its ancestors that are not written yet.
void Writer::putPath(Node &Path) {
  if (Path.Parent->Parent && !Written.has(*Path.Parent))
    putPath(*Path.Parent);
  if (Path.Site == &BytesAnnex)
    return Out.put(format::Bytes{Path.Parent->Number, recordedCalls(Path)});
  if (Path.Site == &BlameAnnex)
    return putSamples(*Path.Parent, Path.Samples, format::SampleRole::Blamed);
  Written.add(Path);
  uint64_t Site = siteNumber(*Path.Site);
  Out.put(format::Path{Path.Number, Path.Parent->Number, Site, ThreadNumber,
                       callsOf(Path)});
  putSamples(Path, Path.Samples, format::SampleRole::Own);
  if (DetailedNode *Detailed = detailsOf(Path))
    putDetails(*Detailed);
}

void Writer::putEntries(const Node &Root, const EntryTimes &Times) {
  auto InNs = [&](uint64_t Ticks) {
    return static_cast<uint64_t>(double(Ticks) * NsPerTick);
  };
  Times.forEachBucket([&](unsigned Bucket, uint64_t Ticks, uint64_t Count) {
    Out.put(format::Durations{Root.Number, Bucket, InNs(Ticks), Count});
  });
  Times.forEachSlowEntry([&](const SlowEntry &Entry) {
    uint64_t Ns = InNs(Entry.Ticks);
    Out.put(format::SlowEntry{Root.Number, advance(StartNs + Ns, Entry.EndNs),
                              Ns, static_cast<uint64_t>(Entry.Tid),
                              InNs(Entry.SampledTicks), Entry.IsCollected});
    for (const PlacedSamples &Place : Entry.Places)
      if (Place.Count)
        Out.put(format::EntrySamples{
            Place.Path && isWritten(*Place.Path) ? Place.Path->Number : 0,
            static_cast<uint64_t>(Place.Kind), Place.Count, Place.Ns});
  });
}

void Writer::putHistory(Thread &Owner) {
  ScopedLock Reading(Owner.HistoryLock);
  for (const Moment &Kept : Owner.History) {
    uint64_t StartUs = advance(StartNs, Kept.StartNs) / Microsecond;
    if (isWritten(*Kept.Path))
      Out.put(format::Moment{
          ThreadNumber, Kept.Path->Number, static_cast<uint64_t>(Kept.Kind),
          Kept.Count, Kept.Weight, StartUs,
          advance(StartNs, Kept.EndNs) / Microsecond - StartUs});
  }
  Owner.Paths.Top.Callees.forEach([&](Node &Path) {
    DetailedNode *Root =
        NsPerTick && isWritten(Path) ? detailsOf(Path) : nullptr;
    if (Root && Root->Durations.load())
      putEntries(Path, *Root->Durations.load());
  });
}

void Writer::putThread(Thread &Owner) {
  SampledThread *Sampled = samplingStateOf(Owner);
  {
    ScopedLock Reading(Owner.Lock);
    if (!Owner.Number)
      return;
    ThreadNumber = Owner.Number;
    const TimeTotals &Times = Owner.Times.recorded();
    uint64_t Tid = Owner.Count == 1 ? Owner.Tid.load() : 0;
    Out.put(format::Thread{
        ThreadNumber, Tid, Owner.Count, Times.WallNs, Times.CpuNs,
        larger(Times.ReadyNs, Sampled ? Sampled->WithoutCore.ns() : 0),
        Sampled ? Sampled->UnderEvent.ns() : 0, textOf(Owner.Name.data())});
  }
  putSamples(Owner.Paths.Top, Owner.Paths.Top.Samples, format::SampleRole::Own);
  const Node *Ahead = &Owner.Paths.Top;
  // A large tree's edges are seldom in a cache, so they are fetched early.
  auto LookAhead = [&] {
    if (Ahead && (Ahead = Ahead->Next.load()))
      prefetchEdges(*Ahead);
  };
  for (int Lead = 0; Lead < 8; ++Lead)
    LookAhead();
  Owner.Paths.forEachNode([&](Node &Path) REQUIRES(FiguresLock) {
    LookAhead();
    if (!Path.Parent || !Written.covers(Path))
      return;
    HasRoot |= Path.flags() & format::SiteRoot;
    // A node with nothing in or beneath it, as after a fork, is left out.
    if (hasFigures(Path) || !Written.isKept())
      putPath(Path);
  });
  putHistory(Owner);
  if (!Sampled)
    return;
  Sampled->Addresses.forEach([&](const AddressSamples &Entry) {
    uint64_t Site = siteNumber(*Entry.Key.Site);
    uint64_t Module = moduleNumber(Entry.Key.Module);
    Out.put(format::Address{ThreadNumber, Site, Module, Entry.Key.Offset,
                            Entry.EventSamples.load(), Entry.TickSamples.load(),
                            Entry.EventWeight.load()});
  });
}

void Writer::putDeviceCounts() {
  for (const DeviceCounts *Counts = firstDeviceCounts(); Counts;
       Counts = Counts->Next) {
    for (uint32_t I = 0; I < Counts->FunctionCount; ++I) {
      const DeviceCounts::Function &Counted = Counts->Functions[I];
      uint64_t Calls = Counted.CallsBeforeReset + Counted.LatestCalls;
      if (!Counted.Site || !Calls)
        continue;
      uint64_t Site = siteNumber(*Counted.Site);
      Out.put(
          format::DeviceCount{Site, Calls, textOf(Counts->DeviceName.data())});
    }
  }
}

void Writer::putCaveats() {
  uint64_t Bits = CaveatBits.load();
  if (UsesRoots.load() && !HasRoot)
    Bits |= caveatBit(CaveatCode::NoRootEntered);
  for (; Bits; Bits &= Bits - 1)
    Out.put(format::Caveat{static_cast<uint64_t>(__builtin_ctzll(Bits))});
}

void putProfile(Encoder &Out, uint64_t StartNs) {
  Writer Records(Out, StartNs);
  forEachThread([&](Thread &Owner)
                    REQUIRES(FiguresLock) { Records.putThread(Owner); });
  Records.putDeviceCounts();
  Records.putCaveats();
}

} // namespace cygnet::runtime
