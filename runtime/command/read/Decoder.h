//===- Decoder.h - Numbers and strings from untrusted bytes ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef CYGNET_COMMAND_READ_DECODER_H
#define CYGNET_COMMAND_READ_DECODER_H

#include "cygnet/Format.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"

namespace cygnet {

/// Reads fields until the first failure, and reads zeros after it.
class Decoder {
public:
  explicit Decoder(llvm::StringRef Bytes) : Rest(Bytes) {}

  template <typename... Fields> void operator()(Fields &...Field) {
    (read(Field), ...);
  }

  /// Reads a record that starts with its length. Fields that it lacks keep
  /// their defaults, and those that it has beyond them are skipped.
  template <typename Record> Record readSized() {
    format::Text Bytes;
    read(Bytes);
    Decoder Inner({Bytes.Data, Bytes.Size});
    Record Fields;
    Fields.fields([&](auto &...Field) {
      ((Inner.isAtEnd() ? void() : Inner.read(Field)), ...);
    });
    require(!Inner.Problem, Inner.Problem);
    return Fields;
  }

  /// Returns 0, which is the end tag, if there are no more bytes.
  uint64_t readTag() {
    require(!isAtEnd(), "a record runs past the end");
    uint64_t Tag = 0;
    read(Tag);
    return Tag;
  }

  void require(bool Holds, const char *Otherwise) {
    if (Holds || Problem)
      return;
    Problem = Otherwise;
    Rest = "";
  }

  bool isAtEnd() const { return Rest.empty(); }
  /// Returns the first failure, or null.
  const char *problem() const { return Problem; }

private:
  void read(uint64_t &Number) {
    unsigned Size = 0;
    const char *Failure = nullptr;
    // 64 bits need at most 10 bytes. On more, LLVM's decoder shifts out of
    // range.
    llvm::StringRef Digits = Rest.take_front(10);
    Number = llvm::decodeULEB128(Digits.bytes_begin(), &Size,
                                 Digits.bytes_end(), &Failure);
    require(!Failure, "a number is malformed");
    Rest = Rest.substr(Size);
  }

  void read(format::Text &String) {
    uint64_t Size = 0;
    read(Size);
    require(Size <= Rest.size(), "a record runs past the end");
    llvm::StringRef Taken = Rest.take_front(Size);
    String = {Taken.data(), Taken.size()};
    Rest = Rest.substr(Size);
  }

  llvm::StringRef Rest;
  const char *Problem = nullptr;
};

} // namespace cygnet

#endif // CYGNET_COMMAND_READ_DECODER_H
