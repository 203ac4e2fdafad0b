//===- ImageLookup.cpp - Which loaded file has an address -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/ImageLookup.h"
#include "host/base/Text.h"
#include "host/loader/LibraryList.h"
#include "host/loader/LoadedImage.h"

#include <sys/auxv.h>

namespace cygnet::runtime {

/// This is `struct dl_find_object`, which the headers have only from glibc 2.35
/// on.
struct FoundObject {
  uint64_t Flags;
  uintptr_t Start, End;
  const link_map *Record;
  uint64_t Rest[8];
};

__attribute__((weak, visibility("default"))) int
findObject(uintptr_t Address, FoundObject *Found) asm("_dl_find_object");

static dl_phdr_info ProgramImage, KernelImage;

void rememberFixedImages() {
  LoadedImage::forEach([](const LoadedImage &Image) {
    if (Image.contains(getauxval(AT_ENTRY)))
      ProgramImage = Image.info();
    else if (Image.contains(getauxval(AT_SYSINFO_EHDR)))
      KernelImage = Image.info();
  });
}

const dl_phdr_info &programImage() { return ProgramImage; }

bool findImage(uintptr_t Address, dl_phdr_info &Found) {
  const dl_phdr_info *FixedImages[] = {&ProgramImage, &KernelImage};
  for (const dl_phdr_info *Fixed : FixedImages)
    if (LoadedImage(*Fixed).contains(Address)) {
      Found = *Fixed;
      return true;
    }
  FoundObject Library{};
  if (findObject) {
    if (findObject(Address, &Library) != 0)
      return false;
  } else if ((Library.Record = searchLibraryList(Address))) {
    Library.Start = Library.Record->l_addr;
  }
  const auto *Header = reinterpret_cast<const ElfW(Ehdr) *>(Library.Start);
  if (!Header || !areEqual(Header->e_ident, ELFMAG, SELFMAG))
    return false;
  Found = {
      Library.Record->l_addr, Library.Record->l_name,
      reinterpret_cast<const ElfW(Phdr) *>(Library.Start + Header->e_phoff),
      Header->e_phnum};
  // A JIT's code may lie in the gap between two segments of a library.
  return LoadedImage(Found).contains(Address);
}

} // namespace cygnet::runtime
