//===- Reader.cpp - From a file's bytes to its records --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "profile/Reader.h"
#include "profile/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace cygnet {

static constexpr size_t SignatureSize = sizeof(format::Magic) + 4;
static constexpr size_t ChecksumSize = 4;

namespace {
/// Reads fields until the first failure, and then reads zeros.
class Decoder {
public:
  explicit Decoder(StringRef Bytes) : Rest(Bytes) {}

  template <typename... Fields> void operator()(Fields &...All) {
    (read(All), ...);
  }
  format::Tag tag() {
    StringRef Byte = take(1);
    return Byte.empty() ? format::Tag::End : static_cast<format::Tag>(Byte[0]);
  }
  template <typename Record> Record &append(std::vector<Record> &All) {
    All.emplace_back().fields(*this);
    return All.back();
  }
  void require(bool Holds, const char *Otherwise) {
    if (Holds || Problem)
      return;
    Problem = Otherwise;
    Rest = "";
  }

  StringRef Rest;
  const char *Problem = nullptr;

private:
  StringRef take(uint64_t Size) {
    require(Size <= Rest.size(), "a record runs past the end");
    StringRef Taken = Rest.take_front(Size);
    Rest = Rest.substr(Size);
    return Taken;
  }
  void read(uint64_t &Number) {
    unsigned Size = 0;
    const char *Failure = nullptr;
    // LLVM shifts out of range on padding that 64 bits cannot need.
    StringRef Digits = Rest.take_front(10);
    Number = decodeULEB128(Digits.bytes_begin(), &Size, Digits.bytes_end(),
                           &Failure);
    require(!Failure, "a number is malformed");
    Rest = Rest.substr(Size);
  }
  void read(format::Text &Bytes) {
    uint64_t Size = 0;
    read(Size);
    StringRef Taken = take(Size);
    Bytes = {Taken.data(), Taken.size()};
  }
};
} // namespace

Error checkSignature(StringRef Start) {
  StringRef Magic(format::Magic, sizeof(format::Magic));
  if (Start.empty())
    return createStringError("the file is empty");
  if (!Magic.starts_with(Start.take_front(Magic.size())))
    return createStringError("not a Cygnet profile");
  if (Start.size() < SignatureSize)
    return createStringError("the profile is truncated");
  uint32_t Version = support::endian::read32le(Start.data() + Magic.size());
  if (Version > format::Version)
    return createStringError("the profile has format version " +
                             Twine(Version) + ", newer than this cygnet's " +
                             Twine(format::Version) + "; use a newer cygnet");
  if (Version == 0)
    return createStringError("the profile is damaged: its version is 0");
  return Error::success();
}

static ProcessInfo readProcess(Decoder &In) {
  ProcessInfo Process;
  In.require(In.tag() == format::Tag::Process,
             "the first record is not the process");
  Process.Header.fields(In);
  Process.Host = printable(text(std::exchange(Process.Header.Host, {})));
  Process.Program = printable(text(std::exchange(Process.Header.Program, {})));
  return Process;
}

static void readRecord(format::Tag Kind, Decoder &In, Records &File) {
  auto RequireSite = [&](uint64_t Id) {
    In.require(Id && Id <= File.Sites.size(), "a record names a missing site");
  };
  auto RequirePath = [&](uint64_t Id) {
    In.require(Id && Id <= File.Paths.size(), "a record names a missing path");
  };
  switch (Kind) {
  case format::Tag::Site:
    return In.require(In.append(File.Sites).SiteKind <=
                          static_cast<uint64_t>(SiteKind::Last),
                      "a site is of an unknown kind");
  case format::Tag::Path:
    RequireSite(In.append(File.Paths).Site);
    return In.require(File.Paths.back().Parent < File.Paths.size(),
                      "a path comes before its parent");
  case format::Tag::Root:
    return RequirePath(In.append(File.Roots).Path);
  case format::Tag::Lock:
    return RequirePath(In.append(File.Locks).Path);
  case format::Tag::Transfer:
    return RequirePath(In.append(File.Transfers).Path);
  case format::Tag::DeviceCount:
    return RequireSite(In.append(File.DeviceCounts).Site);
  case format::Tag::Note:
    In.append(File.Notes);
    return;
  case format::Tag::Process:
    return In.require(false, "it has a second process record");
  default:
    return In.require(false, "a record has an unknown tag");
  }
}

Expected<Records> readRecords(StringRef Bytes) {
  if (Error Failure = checkSignature(Bytes))
    return Failure;
  StringRef Covered = Bytes.drop_back(ChecksumSize);
  if (Covered.size() < SignatureSize ||
      crc32(arrayRefFromStringRef(Covered)) !=
          support::endian::read32le(Covered.end()))
    return createStringError(
        "the profile is truncated or damaged: its checksum is wrong");

  Decoder In(Covered.drop_front(SignatureSize));
  Records File;
  File.Process = readProcess(In);
  for (format::Tag Kind; (Kind = In.tag()) != format::Tag::End;)
    readRecord(Kind, In, File);
  In.require(In.Rest.empty(), "bytes follow the last record");
  if (In.Problem)
    return createStringError(Twine("the profile is damaged: ") + In.Problem);
  return File;
}

std::optional<ProcessInfo> peekProcess(StringRef Start) {
  if (errorToBool(checkSignature(Start)))
    return std::nullopt;
  Decoder In(Start.drop_front(SignatureSize));
  ProcessInfo Process = readProcess(In);
  return In.Problem ? std::nullopt : std::optional(Process);
}

} // namespace cygnet
