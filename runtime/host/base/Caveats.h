//===- Caveats.h - What the profile lacks ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The file has only the codes. The command has the sentences, so a script can
// test for a caveat, and its wording can improve without a rebuild.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_BASE_CAVEATS_H
#define CYGNET_HOST_BASE_CAVEATS_H

#include "cygnet/Format.h"
#include "host/base/Shared.h"

namespace cygnet::runtime {

using format::CaveatCode;

/// Bit N is set if the profile has the caveat with code N.
inline Shared<uint64_t> CaveatBits;
/// The copy of CaveatBits in the live profile, once there is one.
inline Shared<Shared<uint64_t> *> LiveCaveatBits;
static_assert(static_cast<unsigned>(CaveatCode::Last) < 64);

constexpr uint64_t caveatBit(CaveatCode Code) {
  return uint64_t{1} << static_cast<unsigned>(Code);
}

inline bool hasCaveat(CaveatCode Code) {
  return CaveatBits.load() & caveatBit(Code);
}

inline void addCaveat(CaveatCode Code) {
  CaveatBits.setBits(caveatBit(Code));
  if (Shared<uint64_t> *Live = LiveCaveatBits.load())
    Live->setBits(caveatBit(Code));
}

inline void removeCaveat(CaveatCode Code) {
  CaveatBits.clearBits(caveatBit(Code));
  if (Shared<uint64_t> *Live = LiveCaveatBits.load())
    Live->clearBits(caveatBit(Code));
}

} // namespace cygnet::runtime

#endif // CYGNET_HOST_BASE_CAVEATS_H
