//===- Format1.cpp - Reading format version 1 -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/Format1.h"

namespace cygnet {

namespace {
enum Format1Tag : uint8_t {
  ProcessTag = 1,
  SiteTag,
  PathTag,
  RootTag,
  LockTag,
  TransferTag,
  DeviceCountTag,
  NoteTag,
};
} // namespace

format::Process readFormat1Process(Decoder &In) {
  format::Process Process;
  In(Process.Complete, Process.Pid, Process.BirthTicks, Process.RankPlusOne,
     Process.RunId, Process.StartUnixNs, Process.WallNs, Process.Threads,
     Process.SamplePeriodNs, Process.SampleEvery, Process.MemoryUsed,
     Process.MemoryLimit, Process.Host, Process.Program);
  return Process;
}

void readFormat1Record(uint64_t Tag, Decoder &In, Records &File) {
  auto RequireSite = [&](uint64_t Id) {
    In.require(Id && Id <= File.Sites.size(), "a record names a missing site");
  };
  auto RequirePath = [&](uint64_t Id) {
    In.require(Id && Id <= File.Paths.size(), "a record names a missing path");
  };
  auto ReadFigures = [&](format::FieldRole OfPath, uint64_t Path,
                         std::initializer_list<Metric> Ids) {
    for (Metric Id : Ids) {
      uint64_t Value = 0;
      In(Value);
      File.addFigure(OfPath, Path, Id, Value);
    }
  };
  uint64_t Owner = 0;
  switch (Tag) {
  case SiteTag: {
    format::Site &Site = File.Sites.emplace_back();
    In(Site.SiteKind, Site.Flags, Site.Line, Site.Symbol, Site.Name, Site.File,
       Site.Detail);
    Site.Flags &= format::SiteBeforeInlining | format::SiteRoot;
    return In.require(Site.SiteKind <= static_cast<uint64_t>(SiteKind::Folded),
                      "a site is of an unknown kind");
  }
  case PathTag: {
    format::Path &Path = File.Paths.emplace_back();
    In(Path.Parent, Path.Site, Path.Calls);
    ReadFigures(format::FieldRole::PathOrTop, File.Paths.size(),
                {Metric::WallNs, Metric::WallSamples});
    RequireSite(Path.Site);
    return In.require(Path.Parent < File.Paths.size(),
                      "a path comes before its parent");
  }
  case RootTag: {
    format::Root &Root = File.Roots.emplace_back();
    In(Root.Path, Root.Entries);
    return RequirePath(Root.Path);
  }
  case LockTag:
    In(Owner);
    ReadFigures(format::FieldRole::Path, Owner,
                {Metric::LockSets, Metric::LockTestsOk, Metric::LockTestsFailed,
                 Metric::HeldNs});
    return RequirePath(Owner);
  case TransferTag:
    In(Owner);
    ReadFigures(format::FieldRole::Path, Owner,
                {Metric::BytesToDevice, Metric::BytesFromDevice});
    return RequirePath(Owner);
  case DeviceCountTag: {
    format::DeviceCount &Count = File.DeviceCounts.emplace_back();
    In(Count.Site, Count.Calls, Count.Device);
    return RequireSite(Count.Site);
  }
  case NoteTag:
    return In(File.Notes.emplace_back());
  case ProcessTag:
    return In.require(false, "it has a second process record");
  default:
    return In.require(false, "a record has an unknown tag");
  }
}

} // namespace cygnet
