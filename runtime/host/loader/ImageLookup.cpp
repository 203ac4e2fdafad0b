//===- ImageLookup.cpp - Which loaded file has an address -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/ImageLookup.h"
#include "host/base/Shared.h"
#include "host/base/Text.h"
#include "host/loader/LoadedImage.h"

#include <sys/auxv.h>

namespace cygnet::runtime {

static dl_phdr_info ProgramImage, KernelImage;

/// The libraries that were found of late. Each is checked before it is used, so
/// threads may mix their fields up.
static struct {
  Shared<uintptr_t> Start, End;
  Shared<const link_map *> Record;
} RecentLibraries[32];
static Shared<unsigned> LibrariesFound;

void rememberFixedImages() {
  LoadedImage::forEach([](const LoadedImage &Image) {
    if (Image.contains(getauxval(AT_ENTRY)))
      ProgramImage = Image.info();
    else if (Image.contains(getauxval(AT_SYSINFO_EHDR)))
      KernelImage = Image.info();
  });
}

const dl_phdr_info &programImage() { return ProgramImage; }

template <typename Type> static bool canRead(const Type *Object) {
  return Object && isReadable(Object, sizeof(Type));
}

/// A library's ELF header is at its load address.
static bool describeLibrary(const link_map &Record, uintptr_t Address,
                            dl_phdr_info &Found) {
  uintptr_t Base = Record.l_addr;
  const auto *Header = reinterpret_cast<const ElfW(Ehdr) *>(Base);
  if (Base % SmallestPageBytes || !canRead(Header) ||
      !areEqual(Header->e_ident, ELFMAG, SELFMAG))
    return false;
  Found = {Base, Record.l_name,
           reinterpret_cast<const ElfW(Phdr) *>(Base + Header->e_phoff),
           Header->e_phnum};
  size_t Bytes = Found.dlpi_phnum * sizeof(ElfW(Phdr));
  return (Header->e_phoff + Bytes <= SmallestPageBytes ||
          isReadable(Found.dlpi_phdr, Bytes)) &&
         LoadedImage(Found).contains(Address);
}

/// A record that has been freed may still look whole.
static bool isListed(const link_map *Record) {
  const link_map *Previous = canRead(Record) ? Record->l_prev : nullptr;
  return canRead(Previous) && Previous->l_next == Record;
}

/// From glibc 2.35 on, each namespace of `dlmopen` has a list of its own.
static const r_debug *nextNamespace(const r_debug &Namespace) {
  const auto *Next = reinterpret_cast<const r_debug *const *>(&Namespace + 1);
  return Namespace.r_version >= 2 && canRead(*Next) ? *Next : nullptr;
}

/// Returns the library that starts nearest below \p Address, or null.
static const link_map *findNearestLibrary(uintptr_t Address) {
  // The limit ends a cycle through freed records.
  unsigned RecordsLeft = 1 << 16;
  const link_map *Nearest = nullptr;
  uintptr_t NearestBase = 0;
  for (const r_debug *List = &_r_debug; List; List = nextNamespace(*List))
    for (const link_map *Record = List->r_map; canRead(Record) && --RecordsLeft;
         Record = Record->l_next) {
      if (Record->l_addr > Address || Record->l_addr <= NearestBase)
        continue;
      // No other library lies between a library's start and its dynamic
      // section.
      if (Address < reinterpret_cast<uintptr_t>(Record->l_ld))
        return Record;
      Nearest = Record;
      NearestBase = Record->l_addr;
    }
  return Nearest;
}

bool findImage(uintptr_t Address, dl_phdr_info &Found) {
  const dl_phdr_info *FixedImages[] = {&ProgramImage, &KernelImage};
  for (const dl_phdr_info *Fixed : FixedImages)
    if (LoadedImage(*Fixed).contains(Address)) {
      Found = *Fixed;
      return true;
    }
  for (auto &Recent : RecentLibraries) {
    if (Address < Recent.Start.load() || Address >= Recent.End.load())
      continue;
    if (const link_map *Record = Recent.Record.load();
        isListed(Record) && Record->l_addr == Recent.Start.load() &&
        describeLibrary(*Record, Address, Found))
      return true;
    Recent.End.store(0);
  }
  const link_map *Record = findNearestLibrary(Address);
  if (!Record || !describeLibrary(*Record, Address, Found))
    return false;
  auto &Oldest =
      RecentLibraries[LibrariesFound.add(1) %
                      (sizeof(RecentLibraries) / sizeof(*RecentLibraries))];
  Oldest.Record.store(Record);
  Oldest.Start.store(Found.dlpi_addr);
  Oldest.End.store(LoadedImage(Found).range().End);
  return true;
}

} // namespace cygnet::runtime
