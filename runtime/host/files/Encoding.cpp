//===- Encoding.cpp - Records as bytes, and back --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/files/Encoding.h"
#include "cygnet/HeldFormat.h"
#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

namespace {
struct CrcTable {
  uint32_t Entries[256] = {};
  constexpr CrcTable() {
    for (uint32_t Byte = 0; Byte < 256; ++Byte) {
      uint32_t Remainder = Byte;
      for (int Bit = 0; Bit < 8; ++Bit)
        Remainder = Remainder >> 1 ^ (Remainder & 1 ? 0xedb88320 : 0);
      Entries[Byte] = Remainder;
    }
  }
};
} // namespace

static constexpr CrcTable Crc32;

/// This is not on the stack, which may be a signal handler's.
static char FirstBuffer[64 << 10];

Encoder::Encoder(Sink Out)
    : Out(Out), Buffer(FirstBuffer), Capacity(sizeof(FirstBuffer)) {
  for (char Byte : format::Magic)
    putByte(Byte);
  putWord(format::Version);
}

Encoder::~Encoder() {
  if (Buffer != FirstBuffer)
    unmapMemory(Buffer, Capacity);
}

void Encoder::flush() {
  if (!Error)
    Error = Out.Write(Out.Target, Buffer, Size);
  Size = 0;
}

void Encoder::makeRoom() {
  constexpr size_t Growth = 4;
  auto *Grown = static_cast<char *>(mapMemory(Growth * Capacity));
  if (!Grown)
    return flush();
  copyBytes(Grown, Buffer, Size);
  if (Buffer != FirstBuffer)
    unmapMemory(Buffer, Capacity);
  Buffer = Grown;
  Capacity *= Growth;
}

void Encoder::putByte(uint8_t Byte) {
  if (Size == Capacity)
    makeRoom();
  Buffer[Size++] = static_cast<char>(Byte);
  Checksum = Checksum >> 8 ^ Crc32.Entries[(Checksum ^ Byte) & 0xff];
}

void Encoder::putWord(uint32_t Word) {
  for (int Shift = 0; Shift < 32; Shift += 8)
    putByte(Word >> Shift);
}

uint64_t Encoder::encodedSize(uint64_t Number) {
  return (63 - __builtin_clzll(Number | 1)) / 7 + 1;
}

uint64_t Encoder::encodedSize(format::Text String) {
  return encodedSize(String.Size) + String.Size;
}

void Encoder::putField(uint64_t Number) {
  for (; Number >= 0x80; Number >>= 7)
    putByte(Number | 0x80);
  putByte(Number);
}

void Encoder::putField(format::Text String) {
  putField(String.Size);
  for (uint64_t I = 0; I < String.Size; ++I)
    putByte(String.Data[I]);
}

int Encoder::finish() {
  putByte(static_cast<uint8_t>(format::Tag::End));
  putWord(~Checksum);
  flush();
  return Error;
}

Decoder Decoder::ofProfile(format::Text Bytes) {
  uint64_t Skipped =
      smaller(Bytes.Size, sizeof(format::Magic) + sizeof(format::Version));
  return Decoder({Bytes.Data + Skipped, Bytes.Size - Skipped});
}

void Decoder::require(bool Holds, const char *Otherwise) {
  if (Holds || Problem)
    return;
  Problem = Otherwise;
  Rest.Size = 0;
}

uint64_t Decoder::nextTag() {
  require(!isAtEnd(), "a record runs past the end");
  return next<uint64_t>();
}

void Decoder::take(uint64_t &Number) {
  Number = 0;
  for (int Shift = 0; Rest.Size; Shift += 7) {
    auto Byte = static_cast<uint8_t>(*Rest.Data++);
    --Rest.Size;
    // The tenth byte has room for only the highest bit, and must be the last.
    if (Shift == 63 && Byte > 1)
      break;
    Number |= uint64_t{Byte & 0x7fU} << Shift;
    if (!(Byte & 0x80))
      return;
  }
  Number = 0;
  require(false, "a number is malformed");
}

void Decoder::take(format::Text &String) {
  uint64_t Size = next<uint64_t>();
  require(Size <= Rest.Size, "a record runs past the end");
  String = {Rest.Data, smaller(Size, Rest.Size)};
  Rest = {Rest.Data + String.Size, Rest.Size - String.Size};
}

FileOwner readOwner(const char *Path) {
  char Start[96];
  size_t Size = readFileStart(Path, Start, sizeof(Start));
  auto HasMagic = [&](const char(&Magic)[sizeof(format::Magic)]) {
    return Size > sizeof(Magic) && areEqual(Start, Magic, sizeof(Magic));
  };
  if (Size >= sizeof(format::HeldHeader) && HasMagic(format::HeldMagic)) {
    format::HeldHeader Header;
    copyBytes(&Header, Start, sizeof(Header));
    return {Header.Pid, Header.BirthTicks, 0, Header.RunId, /*IsHeld=*/true};
  }
  if (!HasMagic(format::Magic))
    return {};
  Decoder In = Decoder::ofProfile({Start, Size});
  // This skips the record's tag and, from format 2 on, its length.
  for (int Skipped = Start[sizeof(format::Magic)] == 1 ? 1 : 2; Skipped--;)
    In.next<uint64_t>();
  auto Owner = In.record<format::Process>();
  return {Owner.Pid, Owner.BirthTicks, Owner.RankPlusOne, Owner.RunId};
}

} // namespace cygnet::runtime
