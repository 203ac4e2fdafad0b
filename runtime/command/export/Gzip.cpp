//===- Gzip.cpp - Writing a gzip file -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "export/Export.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace cygnet {

Error writeGzip(StringRef Content, raw_ostream &OS) {
  if (const char *Reason =
          compression::getReasonIfUnsupported(compression::Format::Zlib))
    return createStringError(Twine("cannot write a .gz file: ") + Reason);
  ArrayRef<uint8_t> Bytes = arrayRefFromStringRef(Content);
  SmallVector<uint8_t, 0> Zlib;
  compression::zlib::compress(Bytes, Zlib);
  // LLVM only writes zlib's format (RFC 1950). gzip's (RFC 1952) has the same
  // data between another header and trailer.
  constexpr size_t ZlibHeader = 2, ZlibTrailer = 4;
  OS << StringRef("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10)
     << toStringRef(Zlib).drop_front(ZlibHeader).drop_back(ZlibTrailer);
  support::endian::Writer Trailer(OS, endianness::little);
  Trailer.write<uint32_t>(crc32(Bytes));
  Trailer.write<uint32_t>(Bytes.size());
  return Error::success();
}

} // namespace cygnet
