//===- RegionNames.cpp - Sites for names that are made at run time --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/entries/RegionNames.h"
#include "host/base/Caveats.h"
#include "host/base/Random.h"
#include "host/base/Text.h"
#include "host/tree/Sites.h"

namespace cygnet::runtime {

static constexpr uint64_t MostNames = 4000;
static constexpr char OtherNames[] = "[other names]";

static Shared<uint64_t> NameCount;

[[gnu::noinline]] static const layout::Site &
addSite(uint64_t Id, format::SiteKind Kind, const char *Name, size_t Bytes) {
  if (Name != OtherNames && NameCount.load() >= MostNames) {
    if (!hasCaveat(CaveatCode::RegionNamesLost))
      addCaveat(CaveatCode::RegionNamesLost);
    return siteNamed(Kind, OtherNames);
  }
  NameCount.add(1);
  struct {
    layout::Site Site;
    char Strings[MostNameBytes + layout::Site::StringCount];
  } Added{{Id, 0, Kind, 0}, {}};
  copyBytes(Added.Strings + 1, Name, Bytes);
  const KnownSite *Known = findOrAddSite(Added.Site);
  return (Known ? *Known : firstSite()).Site;
}

const layout::Site &siteNamed(format::SiteKind Kind, const char *Name,
                              size_t Bytes) {
  if (!Name || !Bytes || !*Name)
    return siteNamed(Kind, "[unnamed]");
  uint64_t Id = mixBits(static_cast<uint64_t>(Kind));
  size_t Size = 0;
  for (; Size < smaller(Bytes, MostNameBytes) && Name[Size]; ++Size)
    Id = mixBits(Id + static_cast<unsigned char>(Name[Size]));
  const KnownSite *Known = findSite(Id);
  return Known ? Known->Site : addSite(Id, Kind, Name, Size);
}

} // namespace cygnet::runtime
