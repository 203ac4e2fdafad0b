//===- HeldSaves.cpp - The profiles inside a held file --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "read/HeldSaves.h"

#include "cygnet/HeldFormat.h"
#include "read/Reader.h"
#include "llvm/Support/Endian.h"

namespace cygnet {

using namespace llvm;
using format::HeldAlignment;
using format::HeldHeader;
using format::HeldRegion;

static uint64_t numberAt(StringRef Bytes, size_t Offset) {
  return support::endian::read64le(Bytes.data() + Offset);
}

uint64_t usedBytesOfHeldFile(StringRef Start) {
  StringRef Magic(format::HeldMagic, sizeof(format::HeldMagic));
  return Start.size() >= sizeof(HeldHeader) && Start.starts_with(Magic)
             ? std::max(numberAt(Start, offsetof(HeldHeader, UsedBytes)),
                        HeldAlignment)
             : 0;
}

Expected<HeldSaves> findHeldSaves(StringRef Bytes) {
  HeldSaves Found;
  std::map<uint64_t, uint64_t> LatestSerials;
  for (StringRef Rest = Bytes.substr(HeldAlignment);
       Rest.size() >= sizeof(HeldRegion);) {
    StringRef Region = Rest.take_front(
        std::max(numberAt(Rest, offsetof(HeldRegion, Bytes)), HeldAlignment));
    Rest = Rest.substr(Region.size());
    uint64_t Writer = numberAt(Region, offsetof(HeldRegion, Writer));
    uint64_t Serial = numberAt(Region, offsetof(HeldRegion, Serial));
    StringRef Profile =
        Region.substr(sizeof(HeldRegion),
                      numberAt(Region, offsetof(HeldRegion, ProfileBytes)));
    if (Writer && Serial > LatestSerials[Writer] && hasRightChecksum(Profile)) {
      LatestSerials[Writer] = Serial;
      Found.ByWriter[Writer] = Profile;
    }
  }
  uint64_t SumSerial = LatestSerials[format::SumWriter];
  for (auto [Writer, Serial] : LatestSerials)
    if (format::isInSum(Serial, SumSerial))
      Found.ByWriter.erase(Writer);
  if (Found.ByWriter.empty())
    return createStringError(
        "the profile is truncated or damaged: it holds no whole save");
  Found.WasFull = numberAt(Bytes, offsetof(HeldHeader, Refusals));
  // The header of a full file may count bytes for which there was no room.
  if (Bytes.size() < usedBytesOfHeldFile(Bytes) && !Found.WasFull)
    return createStringError("the profile is truncated");
  return Found;
}

} // namespace cygnet
