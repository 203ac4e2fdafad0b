//===- Reader.cpp - From a file's bytes to its records --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Reader.h"
#include "profile/Format1.h"
#include "selection/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace cygnet {

using format::Tag;

static constexpr size_t SignatureSize = sizeof(format::Magic) + 4;
static constexpr size_t ChecksumSize = 4;

namespace {
/// The positions of the records of one kind that carry their own numbers.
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
  template <typename Record> Record &append(std::vector<Record> &Known) {
    return Known.emplace_back(In.readSized<Record>());
  }
  void requireSite(uint64_t Id) {
    In.require(Id && Id <= File.Sites.size(), "a record names a missing site");
  }
  void readPath();
  template <typename Record> void readSamples(std::vector<Record> &Known);
  void readEntrySamples();

  Decoder &In;
  Records &File;
  Numbering Threads{In, "a record names a missing thread"};
  Numbering Paths{In, "a record names a missing path"};
};
} // namespace

void RecordReader::readPath() {
  format::Path &Path = append(File.Paths);
  requireSite(Path.Site);
  Threads.resolve(Path.Thread);
  if (Path.Parent)
    Paths.resolve(Path.Parent);
  In.require(!Path.Parent || File.Paths[Path.Parent - 1].Thread == Path.Thread,
             "a path is in another thread than its parent");
  Paths.add(Path.Number);
}

template <typename Record>
void RecordReader::readSamples(std::vector<Record> &Known) {
  Record &Samples = append(Known);
  Threads.resolve(Samples.Thread);
  if (Samples.Path)
    Paths.resolve(Samples.Path);
  bool IsUnknown = Samples.SampleKind >= format::SampleKindCount;
  if constexpr (std::is_same_v<Record, format::Samples>)
    IsUnknown |= Samples.Role > static_cast<uint64_t>(format::SampleRole::Last);
  if (IsUnknown)
    Known.pop_back();
}

void RecordReader::readEntrySamples() {
  auto Samples = In.readSized<format::EntrySamples>();
  if (Samples.Path)
    Paths.resolve(Samples.Path);
  In.require(!File.SlowEntries.empty(), "a record names a missing entry");
  if (!In.problem() && Samples.SampleKind < format::SampleKindCount)
    File.SlowEntries.back().Samples.push_back(Samples);
}

void RecordReader::read(uint64_t RecordTag) {
  switch (static_cast<Tag>(std::min<uint64_t>(RecordTag, UINT8_MAX))) {
  case Tag::Site:
    // A newer kind of site still has its name and its figures.
    if (uint64_t &Kind = append(File.Sites).SiteKind;
        Kind > static_cast<uint64_t>(SiteKind::Last))
      Kind = static_cast<uint64_t>(SiteKind::Function);
    return;
  case Tag::Thread:
    return Threads.add(append(File.Threads).Number);
  case Tag::Path:
    return readPath();
  case Tag::Samples:
    return readSamples(File.Samples);
  case Tag::Moment:
    return readSamples(File.Moments);
  case Tag::Durations:
    return Paths.resolve(append(File.Durations).Path);
  case Tag::SlowEntry:
    return Paths.resolve(append(File.SlowEntries).Path);
  case Tag::EntrySamples:
    return readEntrySamples();
  case Tag::Root:
    return Paths.resolve(append(File.Roots).Path);
  case Tag::Lock:
    return Paths.resolve(append(File.Locks).Path);
  case Tag::Transfer:
    return Paths.resolve(append(File.Transfers).Path);
  case Tag::Bytes:
    return Paths.resolve(append(File.Bytes).Path);
  case Tag::DeviceCount:
    return requireSite(append(File.DeviceCounts).Site);
  case Tag::Caveat:
    File.Process.EndedAbruptly |=
        append(File.Caveats).Code ==
        static_cast<uint64_t>(format::CaveatCode::EndedAbruptly);
    return;
  case Tag::Module:
    append(File.Modules);
    return;
  case Tag::Address: {
    format::Address &Address = append(File.Addresses);
    Threads.resolve(Address.Thread);
    requireSite(Address.Site);
    return In.require(Address.Module <= File.Modules.size(),
                      "a record names a missing module");
  }
  case Tag::Process:
  case Tag::End:
    return In.require(false, "it has a second process record");
  }
  format::Text UnknownRecord;
  In(UnknownRecord);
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
  In.require(In.readTag() == static_cast<uint64_t>(Tag::Process),
             "the first record is not the process");
  Process.Header =
      Version == 1 ? readFormat1Process(In) : In.readSized<format::Process>();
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

  Decoder In(Bytes.drop_back(ChecksumSize).drop_front(SignatureSize));
  Records File;
  File.Process = readProcess(In, versionOf(Bytes));
  RecordReader Reader(In, File);
  while (uint64_t RecordTag = In.readTag()) {
    if (File.Process.FormatVersion == 1)
      readFormat1Record(RecordTag, In, File);
    else
      Reader.read(RecordTag);
  }
  In.require(In.isAtEnd(), "bytes follow the last record");
  if (In.problem())
    return createStringError(Twine("the profile is damaged: ") + In.problem());
  return File;
}

std::optional<ProcessInfo> peekProcess(StringRef Start) {
  if (errorToBool(checkSignature(Start)))
    return std::nullopt;
  Decoder In(Start.drop_front(SignatureSize));
  ProcessInfo Process = readProcess(In, versionOf(Start));
  return In.problem() ? std::nullopt : std::optional(Process);
}

} // namespace cygnet
