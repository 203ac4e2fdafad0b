//===- Encoding.h - Records as bytes, and back ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_FILES_ENCODING_H
#define CYGNET_HOST_FILES_ENCODING_H

#include "cygnet/Format.h"
#include <stddef.h>

namespace cygnet::runtime {

/// Where a profile's bytes go.
struct Sink {
  /// Returns 0 or an `errno` value.
  int (*Write)(void *Target, const char *Data, size_t Size);
  void *Target;
};

/// Encodes one profile. It gathers all bytes in memory, so that a slow file
/// system delays only finish(); if there is not enough memory, it writes as it
/// goes. Only one Encoder may exist at a time.
class Encoder {
public:
  explicit Encoder(Sink Out);
  ~Encoder();
  Encoder(const Encoder &) = delete;
  Encoder &operator=(const Encoder &) = delete;

  template <typename Record> void put(Record Fields) {
    putFields(Record::RecordTag, [&](auto Take) {
      Fields.fields([&](auto &...Field) { (Take(Field), ...); });
    });
  }

  /// Puts a record whose fields \p ForEach passes to its argument one by one.
  template <typename Function>
  void putFields(format::Tag Kind, Function ForEach) {
    uint64_t Length = 0;
    ForEach([&](auto Field) { Length += encodedSize(Field); });
    putField(static_cast<uint64_t>(Kind));
    putField(Length);
    ForEach([&](auto Field) { putField(Field); });
  }

  /// Ends and writes the profile. Returns 0 or an `errno` value.
  int finish();

private:
  static uint64_t encodedSize(uint64_t Number);
  static uint64_t encodedSize(format::Text String);
  void putField(uint64_t Number);
  void putField(format::Text String);
  void putWord(uint32_t Word);
  void putByte(uint8_t Byte);
  void makeRoom();
  void flush();

  Sink Out;
  char *Buffer;
  size_t Capacity;
  size_t Size = 0;
  uint32_t Checksum = ~uint32_t{0};
  int Error = 0;
};

/// Takes numbers and texts off untrusted bytes. After the first failure, each
/// is 0 or empty.
class Decoder {
public:
  explicit Decoder(format::Text Bytes) : Rest(Bytes) {}

  /// Skips the magic number and the version of a whole profile.
  static Decoder ofProfile(format::Text Bytes);

  template <typename... Types> void operator()(Types &...Field) {
    (take(Field), ...);
  }

  template <typename Type> Type next() {
    Type Field{};
    take(Field);
    return Field;
  }

  /// Returns 0, which is the end tag, if there are no more bytes.
  uint64_t nextTag();

  /// Reads a record's fields. Those past the end keep their defaults.
  template <typename Record> Record record() {
    Record Fields;
    Fields.fields(
        [&](auto &...Field) { ((isAtEnd() ? void() : take(Field)), ...); });
    return Fields;
  }

  /// Reads a record that starts with its length, and skips any fields that it
  /// has beyond those of a \p Record.
  template <typename Record> Record sizedRecord() {
    Decoder Inner(next<format::Text>());
    auto Fields = Inner.record<Record>();
    require(!Inner.Problem, Inner.Problem);
    return Fields;
  }

  void require(bool Holds, const char *Otherwise);

  bool isAtEnd() const { return !Rest.Size; }
  /// Returns the first failure, or null.
  const char *problem() const { return Problem; }

private:
  void take(uint64_t &Number);
  void take(format::Text &String);

  format::Text Rest;
  const char *Problem = nullptr;
};

/// The process that wrote a file. Its fields are 0 if the file is no profile.
struct FileOwner {
  uint64_t Pid, BirthTicks, RankPlusOne, RunId;
  bool IsHeld;
};

/// Reads the start of the file at \p Path, which may be of any format.
FileOwner readOwner(const char *Path);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_FILES_ENCODING_H
