//===- Writer.cpp - From a live profile to records ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Writer.h"
#include "host/base/Caveats.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

using live::Detail;
using live::Ref;

namespace {
/// A set of paths, by their numbers.
class PathSet {
public:
  explicit PathSet(uint32_t HighestNumber)
      : Bytes(HighestNumber / 8 + 1),
        Bits(Bytes <= sizeof(FewBits)
                 ? FewBits
                 : static_cast<uint8_t *>(mapMemory(Bytes))) {
    for (size_t I = 0; Bits == FewBits && I < Bytes; ++I)
      Bits[I] = 0;
  }
  ~PathSet() {
    if (Bits != FewBits)
      unmapMemory(Bits, Bytes);
  }

  /// Without memory for the bits, the set has all paths.
  bool hasAll() const { return !Bits; }
  bool has(uint32_t Number) const {
    return !Bits ||
           (Number / 8 < Bytes && (Bits[Number / 8] >> Number % 8 & 1));
  }
  /// Returns false if the set is as it was.
  bool add(uint32_t Number) {
    if (has(Number) || Number / 8 >= Bytes)
      return false;
    Bits[Number / 8] |= 1 << Number % 8;
    return true;
  }

private:
  static inline uint8_t FewBits[4096];
  size_t Bytes;
  uint8_t *Bits;
};

class Writer {
public:
  Writer(Encoder &Out, const live::View &Profile, bool HasDied)
      : Out(Out), Profile(Profile), HasDied(HasDied) {}

  bool putAll();

private:
  /// Returns the listed cell at \p Place, with \p MoreBytes after it. If there
  /// is none, the profile is damaged, and this returns zeros.
  template <typename Type> Type &get(Ref<Type> Place, uint64_t MoreBytes = 0) {
    static union {
      char Bytes[sizeof(Type) + sizeof(live::Details)];
      uint64_t Aligned;
    } Zeros;
    Type *Found = Profile.find(Place, sizeof(Type) + MoreBytes);
    if (Found && Found->Listing.load() == Type::CellKind)
      return *Found;
    IsDamaged = true;
    return *reinterpret_cast<Type *>(&Zeros);
  }

  /// Calls \p Visit with each cell that is of one of the \p Types.
  template <typename... Types, typename Visitor> void forEach(Visitor Visit) {
    IsDamaged |= !Profile.forEachCell(End, [&](uint32_t Units, live::Kind Is) {
      auto VisitIf = [&](auto Place, live::Kind Wanted) {
        if (auto *Found = Is == Wanted ? Profile.find(Place) : nullptr)
          Visit(*Found, Place);
      };
      (VisitIf(Ref<Types>{Units}, Types::CellKind), ...);
    });
  }

  /// Calls \p Read while \p Owner's process, if it runs, changes nothing that
  /// the thread's lock guards. Signals are blocked during a save.
  template <typename Function>
  void whileLocked(live::Thread &Owner, Function Read) PASSES_LOCKS_ON {
    if (!HasDied)
      Owner.Lock.lock();
    Read();
    if (!HasDied)
      Owner.Lock.unlock();
  }

  const live::Details *detailsOf(Ref<live::Path> Place);
  bool isWritten(Ref<live::Path> Place);
  uint64_t inNs(uint64_t Ticks) const {
    return static_cast<uint64_t>(double(Ticks) * NsPerTick);
  }
  /// What a dead thread's clock gained between its last reading and sample.
  uint64_t unreadNs(uint64_t ReadAtNs, const Shared<uint64_t> &SampledAtNs) {
    return HasDied && First.IsRecording.load()
               ? advance(ReadAtNs, SampledAtNs.load())
               : 0;
  }

  void keep(Ref<live::Path> Place);
  void survey(const live::Path &Path, Ref<live::Path> Place);
  void survey(const live::Samples &Samples, Ref<live::Samples>);
  void survey(const live::Durations &Buckets, Ref<live::Durations>);
  void survey(const live::Thread &Thread, Ref<live::Thread>);

  void put(const live::Site &Site, Ref<live::Site>);
  void put(const live::Module &Module, Ref<live::Module>);
  void put(live::Thread &Thread, Ref<live::Thread>);
  void put(const live::Path &Path, Ref<live::Path> Place);
  void put(const live::Samples &Samples, Ref<live::Samples>);
  void put(const live::Address &Address, Ref<live::Address>);
  void put(const live::DeviceCount &Count, Ref<live::DeviceCount>);
  void put(const live::Timeline &History, Ref<live::Timeline> Place);
  void put(const live::Durations &Buckets, Ref<live::Durations>);
  void put(const live::SlowEntry &Slow, Ref<live::SlowEntry>);
  void putDetails(uint64_t Number, const layout::Site &Site,
                  const live::Details &Counts, uint64_t Calls);
  void putCaveats();
  void prefetchEdgesAhead(Ref<live::Path> Place);

  Encoder &Out;
  const live::View &Profile;
  bool HasDied;
  const live::Header &First = Profile.header();
  /// A cell that is added during the save waits for the next one.
  uint64_t End = Profile.usedBytes();
  /// A path with nothing in or beneath it, as after a fork, is left out.
  PathSet Kept{First.PathCount.load()};
  format::Process Process = First.Process;
  double NsPerTick = First.NsPerTick.load();
  uint64_t Sites = 0, Modules = 0, Threads = 0;
  /// The next cell to prefetch for, which need not be a path's.
  Ref<live::Path> Ahead{};
  bool HasRoot = false;
  bool IsDamaged = false;
};
} // namespace

const live::Details *Writer::detailsOf(Ref<live::Path> Place) {
  Ref<live::Site> Innermost = get(Place).Innermost;
  return Innermost && live::hasDetails(get(Innermost).Named)
             ? reinterpret_cast<const live::Details *>(
                   &get(Place, sizeof(live::Details)) + 1)
             : nullptr;
}

/// The top of a tree needs no record.
bool Writer::isWritten(Ref<live::Path> Place) {
  const live::Path &Path = get(Place);
  return !Path.Number || (Place.offset() < End && Kept.has(Path.Number));
}

void Writer::keep(Ref<live::Path> Place) {
  while (get(Place).Number && Kept.add(get(Place).Number))
    Place = get(Place).Parent;
}

void Writer::survey(const live::Path &Path, Ref<live::Path> Place) {
  // Most paths have a slow call, which spares a look at their edges.
  bool HasFigures =
      Path.FrozenCalls + Path.SlowCalls.load() || Profile.recordedCalls(Path);
  if (const live::Details *Details = detailsOf(Place))
    for (const Counter &Count : Details->Counts)
      HasFigures |= Count.load() != 0;
  if (HasFigures)
    keep(Place);
  HasRoot |=
      Path.Innermost && (get(Path.Innermost).Named.Flags & format::SiteRoot);
}

void Writer::survey(const live::Samples &Samples, Ref<live::Samples>) {
  if (!Samples.Counts.empty())
    keep(Samples.Place);
}

void Writer::survey(const live::Durations &Buckets, Ref<live::Durations>) {
  Buckets.forEachBucket([&](auto...) { keep(Buckets.Root); });
}

void Writer::survey(const live::Thread &Thread, Ref<live::Thread>) {
  if (!HasDied)
    return;
  Process.Threads = larger(Process.Threads, Threads += Thread.Count);
  Process.CpuNs += unreadNs(Thread.ReadAtCpuNs, Thread.SampledAtCpuNs);
  Process.WallNs =
      larger(Process.WallNs,
             advance(First.StartNs, larger(Thread.ReadAtWallNs,
                                           Thread.SampledAtWallNs.load())));
}

void Writer::put(const live::Site &Site, Ref<live::Site>) {
  IsDamaged |= Site.Number != ++Sites;
  format::Site Record{static_cast<uint64_t>(Site.Named.Kind), Site.Named.Flags,
                      Site.Named.Line};
  const char *NextString = reinterpret_cast<const char *>(&Site.Named + 1);
  format::Text *Strings[] = {&Record.Symbol, &Record.Name, &Record.File,
                             &Record.Detail};
  for (format::Text *String : Strings) {
    *String = Profile.textAt(NextString);
    NextString += String->Size + 1;
  }
  Out.put(Record);
}

void Writer::put(const live::Module &Module, Ref<live::Module>) {
  uint32_t IdBytes = Module.BuildIdBytes;
  const char *BuildId = Profile.find(Module.BuildId, IdBytes);
  IsDamaged |= Module.Number != ++Modules;
  Out.put(format::Module{Profile.text(Module.File),
                         {BuildId, BuildId ? IdBytes : 0},
                         Module.FileSize,
                         Module.ModifiedUnixSeconds});
}

void Writer::put(live::Thread &Thread, Ref<live::Thread>) {
  IsDamaged |= !Thread.Number;
  whileLocked(Thread, [&] {
    Out.put(format::Thread{
        Thread.Number, Thread.Tid, Thread.Count,
        Thread.WallNs + unreadNs(Thread.ReadAtWallNs, Thread.SampledAtWallNs),
        Thread.CpuNs + unreadNs(Thread.ReadAtCpuNs, Thread.SampledAtCpuNs),
        larger(Thread.ReadyNs, Thread.WithoutCoreNs.load()),
        Thread.EventNs.load(), Profile.textAt(Thread.Name)});
  });
}

void Writer::putDetails(uint64_t Number, const layout::Site &Site,
                        const live::Details &Counts, uint64_t Calls) {
  if (Site.Flags & format::SiteRoot)
    return Out.put(format::Root{Number, Counts[Detail::RootEntries]});
  // The probe of a region's host version counts the launches that fell back.
  if (format::isTarget(Site.Kind))
    return Out.put(format::Transfer{
        Number, Counts[Detail::BytesToDevice], Counts[Detail::BytesFromDevice],
        Site.Kind == format::SiteKind::Target
            ? advance(Counts[Detail::DeviceLaunches], Calls)
            : 0,
        Counts[Detail::TimedLaunches], Counts[Detail::TimedNs],
        Counts[Detail::WaitedNs]});
  uint64_t TestsOk = Counts[Detail::LockTestsOk];
  uint64_t Tests = Counts[Detail::LockTests];
  Out.put(format::Lock{Number,
                       format::isThreadsLock(Site.Kind)
                           ? advance(Tests, Calls)
                           : Counts[Detail::LockSets],
                       TestsOk, advance(TestsOk, Tests)});
}

/// Edges lie far from their paths' cells, so reading each would miss the cache.
void Writer::prefetchEdgesAhead(Ref<live::Path> Place) {
  constexpr uint64_t LeadBytes = 24 * live::LineBytes;
  if (Ahead.Units < Place.Units)
    Ahead = Place;
  while (Ahead.offset() < Place.offset() + LeadBytes) {
    const live::Path *Later = Profile.find(Ahead);
    uint64_t Lines = Later ? Later->Lines.load() : 0;
    if (!Lines || Ahead.offset() + Lines * live::LineBytes >= End)
      return;
    if (Later->Listing.load() == live::Kind::Path) {
      __builtin_prefetch(Profile.find(Later->FirstEdge.load()));
      __builtin_prefetch(Profile.find(Later->MoreEdges.load()));
    }
    Ahead.Units += Lines * (live::LineBytes / Ahead.UnitBytes);
  }
}

void Writer::put(const live::Path &Path, Ref<live::Path> Place) {
  if (!Path.Number || !Kept.has(Path.Number))
    return;
  prefetchEdgesAhead(Place);
  const live::Path &Parent = get(Path.Parent);
  IsDamaged |=
      Path.Parent.Units >= Place.Units || !(Parent.Owner == Path.Owner);
  uint64_t Calls = Profile.recordedCalls(Path);
  if (!Path.Innermost)
    return Calls ? Out.put(format::Bytes{Parent.Number, Calls}) : void();
  const live::Site &Site = get(Path.Innermost);
  const live::Details *Details = detailsOf(Place);
  // The probe of a mutex counts each attempt, but only one that took the mutex
  // is a call.
  uint64_t Failures = Details && format::isThreadsLock(Site.Named.Kind)
                          ? advance((*Details)[Detail::LockTestsOk],
                                    (*Details)[Detail::LockTests])
                          : 0;
  Out.put(format::Path{Path.Number, Parent.Number, Site.Number,
                       get(Path.Owner).Number, advance(Failures, Calls)});
  if (Details)
    putDetails(Path.Number, Site.Named, *Details, Calls);
}

void Writer::put(const live::Samples &Samples, Ref<live::Samples>) {
  const live::Path &Path = get(Samples.Place);
  if (isWritten(Samples.Place))
    Samples.Counts.forEachKind([&](Sample Sum) {
      Out.put(format::Samples{get(Path.Owner).Number, Path.Number,
                              static_cast<uint64_t>(Sum.Kind), Sum.Count,
                              Sum.Weight, static_cast<uint64_t>(Samples.Role)});
    });
}

void Writer::put(const live::Address &Address, Ref<live::Address>) {
  if (Address.EventSamples.load() || Address.TickSamples.load())
    Out.put(format::Address{
        get(Address.Owner).Number, get(Address.Innermost).Number,
        Address.File ? get(Address.File).Number : 0, Address.Offset,
        Address.EventSamples.load(), Address.TickSamples.load(),
        Address.EventWeight.load()});
}

void Writer::put(const live::DeviceCount &Count, Ref<live::DeviceCount>) {
  if (uint64_t Calls = Count.CallsBeforeReset + Count.LatestCalls)
    Out.put(format::DeviceCount{get(Count.Function).Number, Calls,
                                Profile.text(Count.Device)});
}

void Writer::put(const live::Timeline &History, Ref<live::Timeline> Place) {
  live::Thread &Owner = get(History.Owner);
  whileLocked(Owner, [&] {
    uint64_t Size = History.Size;
    const auto *Moments = reinterpret_cast<const live::Moment *>(
        &get(Place, Size * sizeof(live::Moment)) + 1);
    for (uint64_t Index = 0; Index < Size && !IsDamaged; ++Index) {
      const live::Moment &Piece = Moments[Index];
      uint64_t StartUs = advance(First.StartNs, Piece.StartNs) / Microsecond;
      if (isWritten(Piece.Place))
        Out.put(format::Moment{
            Owner.Number, get(Piece.Place).Number,
            static_cast<uint64_t>(Piece.Kind), Piece.Count, Piece.Weight,
            StartUs,
            advance(StartUs,
                    advance(First.StartNs, Piece.EndNs) / Microsecond)});
    }
  });
}

void Writer::put(const live::Durations &Buckets, Ref<live::Durations>) {
  if (NsPerTick && isWritten(Buckets.Root))
    Buckets.forEachBucket([&](uint64_t Bucket, uint64_t Ticks, uint64_t Count) {
      Out.put(format::Durations{get(Buckets.Root).Number, Bucket, inNs(Ticks),
                                Count});
    });
}

void Writer::put(const live::SlowEntry &Slow, Ref<live::SlowEntry>) {
  const live::Path &Root = get(Slow.Root);
  const live::TimedEntry &Entry = Slow.Entry;
  whileLocked(get(Root.Owner), [&] {
    if (!NsPerTick || !Entry.Ticks || !isWritten(Slow.Root))
      return;
    uint64_t Ns = inNs(Entry.Ticks);
    Out.put(format::SlowEntry{Root.Number,
                              advance(First.StartNs + Ns, Entry.EndNs), Ns,
                              static_cast<uint64_t>(Entry.Tid),
                              inNs(Entry.SampledTicks), Entry.IsCollected});
    for (const live::PlacedSamples &Taken : Entry.Places)
      if (Taken.Count)
        Out.put(format::EntrySamples{
            Taken.Place && isWritten(Taken.Place) ? get(Taken.Place).Number : 0,
            static_cast<uint64_t>(Taken.Kind), Taken.Count, Taken.Ns});
  });
}

void Writer::putCaveats() {
  uint64_t Bits = First.Caveats.load();
  if (First.UsesRoots.load() && !HasRoot)
    Bits |= caveatBit(CaveatCode::NoRootEntered);
  if (HasDied && !Process.Complete)
    Bits |= caveatBit(CaveatCode::EndedAbruptly);
  for (; Bits; Bits &= Bits - 1)
    Out.put(format::Caveat{static_cast<uint64_t>(__builtin_ctzll(Bits))});
}

bool Writer::putAll() {
  // A reader takes the save with the most wall-clock time for the latest.
  Process.WallNs += HasDied;
  forEach<live::Path, live::Samples, live::Durations, live::Thread>(
      [&](auto &Found, auto Place) { survey(Found, Place); });
  Process.Host = Profile.text(First.Host);
  Process.Program = Profile.text(First.Program);
  Out.put(Process);
  auto Put = [&](auto &Found, auto Place) { put(Found, Place); };
  forEach<live::Site, live::Module, live::Thread, live::Path, live::Samples,
          live::Address, live::DeviceCount>(Put);
  // These change, and so may refer to paths that were added after them.
  if (!Kept.hasAll())
    forEach<live::Timeline, live::Durations, live::SlowEntry>(Put);
  putCaveats();
  return !IsDamaged;
}

bool putProfile(Encoder &Out, const live::View &Profile, bool HasDied) {
  return Profile.hasHeader() && Writer(Out, Profile, HasDied).putAll();
}

} // namespace cygnet::runtime
