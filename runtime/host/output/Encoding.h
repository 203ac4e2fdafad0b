//===- Encoding.h - Records as bytes, and back ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_OUTPUT_ENCODING_H
#define CYGNET_HOST_OUTPUT_ENCODING_H

#include "cygnet/Format.h"
#include <stddef.h>

namespace cygnet::runtime {

/// Where a profile's bytes go.
struct Sink {
  /// Gives 0 or an `errno` value.
  int (*Write)(void *Target, const char *Data, size_t Size);
  void *Target;
};

/// Encodes one profile. It gathers all bytes in memory, so
/// that a slow file system delays only finish(); without the memory for that,
/// it writes as it goes. Only one Encoder may exist at a time.
class Encoder {
public:
  explicit Encoder(Sink Out);
  ~Encoder();
  Encoder(const Encoder &) = delete;
  Encoder &operator=(const Encoder &) = delete;

  template <typename Record> void put(Record Fields) {
    uint64_t Length = 0;
    Fields.fields([&](auto &...Field) { Length = (encodedSize(Field) + ...); });
    putField(static_cast<uint64_t>(Record::RecordTag));
    putField(Length);
    Fields.fields([&](auto &...Field) { (putField(Field), ...); });
  }

  /// Ends and writes the profile. Gives 0 or an `errno` value.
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

/// Reads the Pid, BirthTicks and RunId of the process that wrote the file at
/// \p Path, in any format. They are 0 if it is no profile.
format::Process readOwner(const char *Path);

} // namespace cygnet::runtime

#endif // CYGNET_HOST_OUTPUT_ENCODING_H
