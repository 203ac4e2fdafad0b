//===- Reader.cpp - From a file's bytes to its records --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/Reader.h"
#include "cygnet/Allocators.h"
#include "read/Format1.h"
#include "selection/Quote.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace cygnet {

using format::FieldRole;
using format::Tag;

static constexpr size_t SignatureSize = sizeof(format::Magic) + 4;
static constexpr size_t ChecksumSize = 4;

namespace {
/// Maps the numbers that the records of one kind carry to their positions.
class Numbering {
public:
  Numbering(Decoder &In, const char *IfMissing)
      : In(In), IfMissing(IfMissing) {}

  void add(uint64_t Number) {
    // DenseMap keeps the two highest keys for itself.
    In.require(Number && Number < UINT64_MAX - 1 &&
                   Positions.try_emplace(Number, Positions.size() + 1).second,
               "a record has a wrong or repeated number");
  }
  /// Replaces \p Number by its record's position.
  void resolve(uint64_t &Number) {
    Number = Number < UINT64_MAX - 1 ? Positions.lookup(Number) : 0;
    In.require(Number, IfMissing);
  }

private:
  Decoder &In;
  const char *IfMissing;
  DenseMap<uint64_t, uint32_t> Positions;
};

/// Reads the records of the current format, after the first.
class RecordReader {
public:
  RecordReader(Decoder &In, Records &File) : In(In), File(File) {}
  void read(uint64_t RecordTag);

private:
  void resolve(uint64_t &Number, FieldRole Role);
  template <typename Record> void resolveAll(Record &Read);
  template <typename Record> void keep(Record Read);

  Decoder &In;
  Records &File;
  Numbering Threads{In, "a record names a missing thread"};
  Numbering Paths{In, "a record names a missing path"};
};
} // namespace

void RecordReader::resolve(uint64_t &Number, FieldRole Role) {
  if (Role == FieldRole::Site)
    In.require(Number && Number <= File.Sites.size(),
               "a record names a missing site");
  else if (Role == FieldRole::ModuleOrNone)
    In.require(Number <= File.Modules.size(),
               "a record names a missing module");
  else if (Role == FieldRole::Thread)
    Threads.resolve(Number);
  else if (Role == FieldRole::Path || (Role == FieldRole::PathOrTop && Number))
    Paths.resolve(Number);
}

template <typename Record> void RecordReader::resolveAll(Record &Read) {
  forEachNumber(
      Read, [&](uint64_t &Number, FieldRole Role) { resolve(Number, Role); });
  if constexpr (std::is_same_v<Record, format::Thread>)
    Threads.add(Read.Number);
  if constexpr (std::is_same_v<Record, format::Path>) {
    In.require(!Read.Parent ||
                   File.Paths[Read.Parent - 1].Thread == Read.Thread,
               "a path is in another thread than its parent");
    Paths.add(Read.Number);
  }
}

// These overloads return whether this release knows the enumerators in a
// record.
template <typename Record> static bool isKnown(const Record &) { return true; }
static bool isKnown(const format::Moment &Read) {
  return Read.SampleKind < format::SampleKindCount;
}
static bool isKnown(const format::EntrySamples &Read) {
  return Read.SampleKind < format::SampleKindCount;
}
static bool isKnown(const format::Samples &Read) {
  return Read.SampleKind < format::SampleKindCount &&
         Read.Role <= static_cast<uint64_t>(format::SampleRole::Last);
}

template <typename Record> void RecordReader::keep(Record Read) {
  // A site of a kind that only a newer runtime knows is kept as a function,
  // with its name and figures.
  if constexpr (std::is_same_v<Record, format::Site>)
    if (Read.SiteKind > static_cast<uint64_t>(SiteKind::Last))
      Read.SiteKind = static_cast<uint64_t>(SiteKind::Function);
  if constexpr (std::is_same_v<Record, format::Caveat>)
    File.Process.EndedAbruptly |=
        Read.Code == static_cast<uint64_t>(format::CaveatCode::EndedAbruptly);
  if constexpr (std::is_same_v<Record, format::Heap>) {
    File.Process.Heap = Read;
    for (const MetricInfo &Info : MetricTable)
      if (Info.Scale == Scaling::Never)
        File.Counted.set(static_cast<size_t>(Info.Id));
  }
  if constexpr (std::is_same_v<Record, format::MpiSpan>) {
    File.Process.Mpi = Read;
    for (Metric Id : {Metric::SentBytes, Metric::ReceivedBytes})
      File.Counted.set(static_cast<size_t>(Id));
  }
  if constexpr (std::is_same_v<Record, format::EntrySamples>) {
    In.require(!File.SlowEntries.empty(), "a record names a missing entry");
    if (!File.SlowEntries.empty())
      File.SlowEntries.back().Samples.push_back(Read);
  }
  if constexpr (format::shapeOf(Record::RecordTag).HoldsFigures) {
    SmallVector<uint64_t, format::MostFields> Fields;
    forEachNumber(
        Read, [&](uint64_t Number, FieldRole) { Fields.push_back(Number); });
    for (const MetricInfo &Info : MetricTable)
      if (Info.Source.Record == Record::RecordTag) {
        File.Counted.set(static_cast<size_t>(Info.Id));
        File.addFigure(Record::Roles[0], Fields[0], Info.Id,
                       Fields[1 + Info.Source.Index],
                       Record::Roles[1 + Info.Source.Index]);
      }
  }
  Records::forEachTable([&](auto Member) {
    auto &Table = File.*Member;
    if constexpr (std::is_base_of_v<Record,
                                    std::decay_t<decltype(Table.front())>>)
      static_cast<Record &>(Table.emplace_back()) = Read;
  });
}

void RecordReader::read(uint64_t RecordTag) {
  In.require(RecordTag != static_cast<uint64_t>(Tag::Process),
             "it has a second process record");
  bool IsKnownTag = false;
  format::RecordTypes::forEach([&](auto Read) {
    if (RecordTag != static_cast<uint64_t>(Read.RecordTag))
      return;
    IsKnownTag = true;
    resolveAll(Read = In.sizedRecord<decltype(Read)>());
    if (isKnown(Read))
      keep(Read);
  });
  if (format::Text Skipped; !IsKnownTag)
    In(Skipped);
}

/// Gives the paths of allocators their Allocations and AllocatedBytes.
static void addAllocations(Records &File) {
  // The first release of this format had no flags for allocators.
  for (format::Site &Site : File.Sites)
    if (const auto *Listed = kindOf(Site) == SiteKind::Library
                                 ? layout::findAllocator(text(Site.Symbol))
                                 : nullptr)
      Site.Flags |= Listed->siteFlags();
  auto Add = [&](uint64_t Path, Metric Id, uint64_t Value) {
    if (File.Sites[File.Paths[Path - 1].Site - 1].Flags & format::SiteAllocates)
      File.addFigure(FieldRole::PathOrTop, Path, Id, Value);
  };
  for (auto [Index, Path] : enumerate(File.Paths))
    Add(Index + 1, Metric::Allocations, Path.Calls);
  for (const auto &[Path, Id, Value] : File.OwnFigures)
    if (static_cast<Metric>(Id) == Metric::Bytes)
      Add(Path, Metric::AllocatedBytes, Value);
}

static uint32_t versionOf(StringRef Start) {
  return support::endian::read32le(Start.data() + sizeof(format::Magic));
}

Error checkSignature(StringRef Start) {
  StringRef Magic(format::Magic, sizeof(format::Magic));
  if (Start.empty())
    return createStringError("the file is empty");
  if (!Magic.starts_with(Start.take_front(Magic.size())))
    return createStringError("not a Cygnet profile");
  if (Start.size() < SignatureSize)
    return createStringError("the profile is truncated");
  uint32_t Version = versionOf(Start);
  if (Version > format::Version)
    return createStringError("the profile has format version " +
                             Twine(Version) + ", newer than this cygnet's " +
                             Twine(format::Version) + "; use a newer cygnet");
  if (Version == 0)
    return createStringError("the profile is damaged: its version is 0");
  return Error::success();
}

static ProcessInfo readProcess(Decoder &In, uint32_t Version) {
  ProcessInfo Process;
  Process.FormatVersion = Version;
  In.require(In.nextTag() == static_cast<uint64_t>(Tag::Process),
             "the first record is not the process");
  // This is the only test for format 1. All later code asks what a file has.
  Process.HasThreads = Version != 1;
  Process.Header = Process.HasThreads ? In.sizedRecord<format::Process>()
                                      : readFormat1Process(In);
  Process.Host = printable(text(std::exchange(Process.Header.Host, {})));
  Process.Program = printable(text(std::exchange(Process.Header.Program, {})));
  return Process;
}

bool hasRightChecksum(StringRef Bytes) {
  return Bytes.size() >= SignatureSize + ChecksumSize &&
         crc32(arrayRefFromStringRef(Bytes.drop_back(ChecksumSize))) ==
             support::endian::read32le(Bytes.end() - ChecksumSize);
}

Expected<Records> readRecords(StringRef Bytes) {
  if (Error Failure = checkSignature(Bytes))
    return Failure;
  if (!hasRightChecksum(Bytes))
    return createStringError(
        "the profile is truncated or damaged: its checksum is wrong");

  Decoder In = Decoder::ofProfile({Bytes.data(), Bytes.size() - ChecksumSize});
  Records File;
  File.Process = readProcess(In, versionOf(Bytes));
  RecordReader Reader(In, File);
  while (uint64_t RecordTag = In.nextTag()) {
    if (File.Process.HasThreads)
      Reader.read(RecordTag);
    else
      readFormat1Record(RecordTag, In, File);
  }
  In.require(In.isAtEnd(), "bytes follow the last record");
  if (In.problem())
    return createStringError(Twine("the profile is damaged: ") + In.problem());
  addAllocations(File);
  return File;
}

std::optional<ProcessInfo> peekProcess(StringRef Start) {
  if (errorToBool(checkSignature(Start)))
    return std::nullopt;
  Decoder In = Decoder::ofProfile({Start.data(), Start.size()});
  ProcessInfo Process = readProcess(In, versionOf(Start));
  return In.problem() ? std::nullopt : std::optional(Process);
}

} // namespace cygnet
