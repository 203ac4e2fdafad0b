//===- TextFile.cpp - A filter file as clean lines ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/TextFile.h"
#include "selection/BoundedRead.h"
#include "selection/ListWarning.h"
#include "selection/Quote.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cygnet {

Expected<TextFile> TextFile::read(StringRef Path) {
  std::string Bytes;
  if (Error Failure = readUpTo(Path, MaxFileBytes, Bytes))
    return createStringError("cannot read " + quote(Path) + ": " +
                             toString(std::move(Failure)));
  return fromBytes(Path, Bytes);
}

static std::string withPlainBlanks(StringRef Bytes) {
  std::string Text;
  Text.reserve(Bytes.size());
  while (!Bytes.empty()) {
    auto First = static_cast<unsigned char>(Bytes.front());
    if (First != '\r' && First < 0x80) {
      Text += static_cast<char>(First);
      Bytes = Bytes.drop_front();
    } else if (Bytes.consume_front("\r\n") || Bytes.consume_front("\r")) {
      Text += '\n';
    } else if (Bytes.consume_front("\u00a0")) {
      Text += ' ';
    } else if (!Bytes.consume_front("\ufeff") &&
               !Bytes.consume_front("\u200b")) {
      Text += Bytes.front();
      Bytes = Bytes.drop_front();
    }
  }
  return Text;
}

Expected<TextFile> TextFile::fromBytes(StringRef Name, StringRef Bytes) {
  if (Bytes.size() > MaxFileBytes)
    return createStringError(Name + ": larger than the limit of " +
                             Twine(MaxFileBytes >> 20) + " MiB");
  std::string Converted;
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (hasUTF16ByteOrderMark(Raw) && Raw.size() % 2 == 0 &&
      convertUTF16ToUTF8String(Raw, Converted))
    Bytes = Converted;
  if (Bytes.contains('\0'))
    return createStringError(Name + ": not a text file; save it as UTF-8");
  return TextFile{Name.str(), withPlainBlanks(Bytes)};
}

Error TextFile::forEachLine(
    function_ref<Error(StringRef, unsigned)> Visit) const {
  unsigned Number = 1;
  for (StringRef Rest = Text; !Rest.empty(); ++Number) {
    StringRef Line;
    std::tie(Line, Rest) = Rest.split('\n');
    if (Line.size() > MaxLineBytes)
      return errorAt(Name, Number,
                     "line longer than the limit of " +
                         Twine(MaxLineBytes >> 10) + " KiB");
    if (Error Failure = Visit(Line, Number))
      return Failure;
  }
  return Error::success();
}

} // namespace cygnet
