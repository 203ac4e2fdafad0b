//===- ConstructNames.cpp - The site of an OpenMP construct ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/ConstructNames.h"
#include "host/base/Random.h"
#include "host/base/Text.h"
#include "host/tree/Context.h"
#include <dlfcn.h>

namespace cygnet::runtime {

/// Names a construct in code that Cygnet did not compile: `libfoo.so+0x1234`.
static const layout::Site *nameByAddress(format::SiteKind Kind,
                                         const void *Address) {
  auto Offset = reinterpret_cast<uintptr_t>(Address);
  uint64_t Id = mixBits(Offset << 8 | static_cast<uint8_t>(Kind));
  if (const KnownSite *Known = findSite(Id))
    return &Known->Site;

  FixedString<120> Detail;
  if (Dl_info Library; dladdr(Address, &Library)) {
    Detail << baseName(Library.dli_fname) << '+';
    Offset -= reinterpret_cast<uintptr_t>(Library.dli_fbase);
  }
  (Detail << "0x").digits(Offset, 16);
  struct {
    layout::Site Site;
    char Strings[128];
  } Named;
  Named.Site = {Id, 0, Kind, format::SiteBeforeInlining};
  // The symbol, the name and the file come first, and are empty.
  constexpr size_t DetailStart = 3;
  for (size_t I = 0; I < sizeof(Named.Strings); ++I)
    Named.Strings[I] = I >= DetailStart && I - DetailStart < Detail.size()
                           ? Detail.data()[I - DetailStart]
                           : '\0';
  const KnownSite *Known = findOrAddSite(Named.Site);
  return Known ? &Known->Site : nullptr;
}

const layout::Site *takeConstruct(format::SiteKind Kind,
                                  const void *CodeAddress) {
  const layout::Site *Named = threadSlots().Construct;
  if (Named && Named->Kind == Kind) {
    threadSlots().Construct = nullptr;
    return Named;
  }
  return CodeAddress ? nameByAddress(Kind, CodeAddress) : nullptr;
}

} // namespace cygnet::runtime
