//===- PackedSites.cpp - Reading the sites that probes keep packed --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/tree/PackedSites.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

/// Calls \p Visit with each byte of the strings of the unpacked site.
template <typename Visitor>
static void forEachByte(const layout::PackedSite &Packed, Visitor Visit) {
  constexpr int PackedStrings = 3;
  const char *Start = reinterpret_cast<const char *>(&Packed);
  const char *Next = Start + sizeof(Packed);
  for (int Ended = 0; Ended < PackedStrings;) {
    char Byte = *Next++;
    if (Byte != layout::SharedTextMark) {
      Visit(Byte);
      Ended += !Byte;
      continue;
    }
    int32_t Offset = 0;
    copyBytes(&Offset, Next, sizeof(Offset));
    Next += sizeof(Offset);
    for (const char *Shared = Start + Offset; *Shared; ++Shared)
      Visit(*Shared);
  }
  // A packed site has no Detail.
  Visit('\0');
}

const KnownSite *findOrAddSite(const layout::PackedSite &Packed) {
  const KnownSite *Known = findSite(Packed.Id);
  if (Known || !hasRoom(sizeof(KnownSite), Priority::Essential))
    return Known;
  uint32_t Bytes = sizeof(layout::Site);
  forEachByte(Packed, [&](char) { ++Bytes; });
  Bytes += -Bytes % alignof(layout::Site);
  if (!hasRoom(offsetof(KnownSite, Site) + Bytes, Priority::Essential) ||
      StructureLock.isHeldByCaller())
    return nullptr;

  ScopedLock Changing(StructureLock);
  KnownSite *Added = findSite(Packed.Id) ? nullptr : allocateSite(Bytes);
  if (!Added)
    return findSite(Packed.Id);
  Added->Site = {Packed.Id, Packed.Line, Bytes, Packed.Kind, Packed.Flags};
  char *Text = reinterpret_cast<char *>(&Added->Site + 1);
  forEachByte(Packed, [&](char Byte) { *Text++ = Byte; });
  publishSite(*Added);
  return Added;
}

} // namespace cygnet::runtime
