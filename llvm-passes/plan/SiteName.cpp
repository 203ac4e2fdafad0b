//===- SiteName.cpp - Names for the profile, fixed at compile time --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "plan/SiteName.h"
#include "cygnet/Layout.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"
#include <cstring>

using namespace llvm;

namespace cygnet {

std::string SiteName::encode() const {
  layout::Site Head{0, Line, Kind, Flags};
  std::string Bytes(reinterpret_cast<const char *>(&Head), sizeof(Head));
  for (const std::string *Text : {&Symbol, &Name, &File, &Detail})
    Bytes.append(Text->c_str(), Text->size() + 1);
  uint64_t Hash = xxh3_64bits(Bytes);
  Head.Id = Make_64(layout::keyOf(Hash), Lo_32(Hash));
  if (!Build.empty()) {
    Head.Flags |= layout::SiteHasBuild;
    Bytes.append(Build.c_str(), Build.size() + 1);
  }
  std::memcpy(Bytes.data(), &Head, sizeof(Head));
  return Bytes;
}

SiteName SiteName::decode(StringRef Encoded) {
  assert(Encoded.size() >= sizeof(layout::Site) && "not an encoded site");
  layout::Site Head;
  std::memcpy(&Head, Encoded.data(), sizeof(Head));
  Head.Flags &= ~layout::SiteHasBuild;
  SiteName Site{Head.Kind, Head.Flags, Head.Line};
  StringRef Rest = Encoded.drop_front(sizeof(Head));
  for (std::string *Text :
       {&Site.Symbol, &Site.Name, &Site.File, &Site.Detail, &Site.Build})
    std::tie(*Text, Rest) = Rest.split('\0');
  return Site;
}

uint64_t siteId(StringRef Encoded) {
  assert(Encoded.size() >= sizeof(layout::Site) && "not an encoded site");
  uint64_t Id = 0;
  std::memcpy(&Id, Encoded.data() + offsetof(layout::Site, Id), sizeof(Id));
  return Id;
}

} // namespace cygnet
