//===- Writer.cpp - From a live profile to records ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Writer.h"
#include "host/base/Caveats.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

using live::Ref;

void Writer::putProcess() {
  format::Process Process = First.Process;
  Process.Host = Profile.text(First.Host);
  Process.Program = Profile.text(First.Program);
  if (HasDied) {
    // A reader takes the save with the most wall-clock time for the latest.
    ++Process.WallNs;
    uint64_t Threads = 0;
    forEach<live::Thread>([&](const live::Thread &Thread, auto) {
      Process.Threads = larger(Process.Threads, Threads += Thread.Count);
      Process.CpuNs += unreadNs(Thread.ReadAtCpuNs, Thread.SampledAtCpuNs);
      uint64_t LastNs =
          larger(Thread.ReadAtWallNs, Thread.SampledAtWallNs.load());
      Process.WallNs =
          larger(Process.WallNs, lessOrZero(LastNs, First.StartNs));
    });
  }
  Out.put(Process);
}

void Writer::put(const live::Site &Site, Ref<live::Site>) {
  require(Site.Number == ++Sites);
  format::Site Record{static_cast<uint64_t>(Site.Named.Kind),
                      Site.Named.Flags & ~uint64_t{layout::SiteHasBuild},
                      Site.Named.Line};
  const char *NextString = reinterpret_cast<const char *>(&Site.Named + 1);
  format::Text *Strings[] = {&Record.Symbol, &Record.Name, &Record.File,
                             &Record.Detail};
  for (format::Text *String : Strings) {
    *String = Profile.textAt(NextString);
    NextString += String->Size + 1;
  }
  Out.put(Record);
  if (!(Site.Named.Flags & layout::SiteHasBuild))
    return;
  // In a damaged profile, the last string may lack its end.
  format::Text Words = Profile.textAt(NextString);
  if (NextString + Words.Size < Profile.end() &&
      !isEqual(Words.Data, LastBuild)) {
    Out.put(format::Build{Words});
    LastBuild = Words.Data;
  }
}

void Writer::put(live::Thread &Thread, Ref<live::Thread>) {
  require(Thread.Number);
  whileLocked(Thread, [&] {
    Out.put(format::Thread{
        Thread.Number, Thread.Tid, Thread.Count,
        Thread.WallNs + unreadNs(Thread.ReadAtWallNs, Thread.SampledAtWallNs),
        Thread.CpuNs + unreadNs(Thread.ReadAtCpuNs, Thread.SampledAtCpuNs),
        larger(Thread.ReadyNs, Thread.WithoutCoreNs.load()),
        Thread.EventNs.load(), Profile.textAt(Thread.Name),
        Thread.TeamPlace.load()});
  });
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

void Writer::putPath(const live::Path &Path) {
  const live::Path &Parent = get(Path.Parent);
  require(Parent.Owner == Path.Owner && Written.hasRoomFor(Path.Number));
  Written.add(Path.Number);
  Out.put(format::Path{Path.Number, Parent.Number, get(Path.Innermost).Number,
                       get(Path.Owner).Number,
                       atLeastZero(Profile.recordedCalls(Path))});
}

uint64_t Writer::numberOf(Ref<live::Path> Place) {
  auto IsMissing = [&](Ref<live::Path> Path) {
    uint32_t Number = get(Path).Number;
    return Number && !Written.has(Number);
  };
  // A record follows its parent's. This thread's stack is too small to recurse.
  while (IsMissing(Place)) {
    Ref<live::Path> Outermost = Place;
    for (Ref<live::Path> Parent;
         require((Parent = get(Outermost).Parent).Units < Outermost.Units) &&
         IsMissing(Parent);)
      Outermost = Parent;
    putPath(get(Outermost));
  }
  return get(Place).Number;
}

bool Writer::canName(Ref<live::Path> Place) {
  return !Written.hasAll() && Place.offset() < End &&
         Written.hasRoomFor(get(Place).Number);
}

void Writer::put(const live::Path &Path, Ref<live::Path> Place) {
  if (!Path.Number || !Written.hasRoomFor(Path.Number))
    return;
  prefetchEdgesAhead(Place);
  if (Written.hasAll())
    putPath(Path);
  else if (atLeastZero(Profile.recordedCalls(Path)))
    numberOf(Place);
}

void Writer::put(const live::Samples &Samples, Ref<live::Samples>) {
  Samples.Counts.forEachKind([&](Sample Sum) {
    Out.put(format::Samples{get(get(Samples.Place).Owner).Number,
                            numberOf(Samples.Place),
                            static_cast<uint64_t>(Sum.Kind), Sum.Count,
                            Sum.Weight, static_cast<uint64_t>(Samples.Role)});
  });
}

void Writer::putCounters(Ref<live::Annex> Place, format::Tag Record) {
  const format::RecordShape &Shape = format::shapeOf(Record);
  live::Annex *Annex =
      Profile.find(Place, sizeof(live::Annex) + live::Annex::moreBytes(Record));
  if (!require(Annex))
    return;
  // For SumWithCalls, the runtime adds its -1 before it counts the call, so the
  // calls are read first.
  uint64_t Calls = Profile.recordedCalls(get(Annex->Parent));
  uint64_t Fields[format::MostFields];
  bool IsWanted = Written.has(get(Annex->Parent).Number);
  for (unsigned I = 1; I < Shape.FieldCount; ++I) {
    Fields[I] =
        I == 1 ? Profile.recordedCalls(*Annex) : Annex->counter(I - 1).load();
    if (Shape.Roles[I] == format::FieldRole::SumWithCalls)
      Fields[I] += Calls;
    IsWanted |= (Fields[I] = atLeastZero(Fields[I])) != 0;
  }
  if (!IsWanted || (!(Fields[0] = numberOf(Annex->Parent)) &&
                    Shape.Roles[0] != format::FieldRole::PathOrTop))
    return;
  Out.putFields(Record, [&](auto Take) {
    for (unsigned I = 0; I < Shape.FieldCount; ++I)
      Take(Fields[I]);
  });
}

static constexpr uint64_t AnnexKinds = [] {
  uint64_t Kinds = 0;
  format::RecordTypes::forEach([&](auto Record) {
    if (format::shapeOf(Record.RecordTag).HoldsCounters)
      Kinds |= live::bitOf(Record.RecordTag);
  });
  return Kinds;
}();

bool Writer::putAll() {
  putProcess();
  forEach<live::Site, live::Thread, live::Path, live::Samples>(
      [&](auto &Found, auto Place) { put(Found, Place); });
#define CYGNET_RECORDS(Name) put##Name##Records(*this);
#include "host/Parts.def"
  forEachListed(AnnexKinds, [&](uint32_t Units, live::Kind Is) {
    if (format::shapeOf(Is).HoldsCounters)
      putCounters({Units}, Is);
  });

  uint64_t Caveats = First.Caveats.load();
  if (HasDied && !First.Process.Complete)
    Caveats |= caveatBit(CaveatCode::EndedAbruptly);
  for (; Caveats; Caveats &= Caveats - 1)
    Out.put(format::Caveat{static_cast<uint64_t>(__builtin_ctzll(Caveats))});
  return IsWhole;
}

bool putProfile(Encoder &Out, const live::View &Profile, bool HasDied) {
  return Profile.hasHeader() && Writer(Out, Profile, HasDied).putAll();
}

} // namespace cygnet::runtime
