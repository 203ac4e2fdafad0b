//===- GotPatch.cpp - Patching libomp's global offset table ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "openmp/GotPatch.h"
#include "host/base/System.h"
#include "host/base/Text.h"
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

namespace {
struct Redirection {
  const char *Symbol;
  void *Replacement;
};

class LoadedLibrary {
public:
  explicit LoadedLibrary(const dl_phdr_info &Info) : Info(Info) {}

  void redirect(const Redirection &Patch) const {
    redirectIn(DT_JMPREL, DT_PLTRELSZ, Patch);
    redirectIn(DT_RELA, DT_RELASZ, Patch);
  }

private:
  const ElfW(Phdr) * segment(uint32_t Type) const {
    for (int I = 0; I < Info.dlpi_phnum; ++I)
      if (Info.dlpi_phdr[I].p_type == Type)
        return &Info.dlpi_phdr[I];
    return nullptr;
  }

  uintptr_t dynamicValue(int64_t Tag) const {
    const auto *Dynamic = segment(PT_DYNAMIC);
    const auto *Entry = reinterpret_cast<const ElfW(Dyn) *>(
        Dynamic ? Info.dlpi_addr + Dynamic->p_vaddr : 0);
    for (; Entry && Entry->d_tag != DT_NULL; ++Entry)
      if (Entry->d_tag == Tag)
        return Entry->d_un.d_val;
    return 0;
  }

  /// Only some loaders add the base address to the entries of the dynamic
  /// section.
  template <typename Type> const Type *dynamicTable(int64_t Tag) const {
    uintptr_t Address = dynamicValue(Tag);
    return reinterpret_cast<const Type *>(
        Address < Info.dlpi_addr ? Info.dlpi_addr + Address : Address);
  }

  void redirectIn(int64_t Table, int64_t Size, const Redirection &Patch) const {
    const auto *Symbols = dynamicTable<ElfW(Sym)>(DT_SYMTAB);
    const char *Names = dynamicTable<char>(DT_STRTAB);
    const auto *Entries = dynamicTable<ElfW(Rela)>(Table);
    for (size_t I = dynamicValue(Size) / sizeof(*Entries); I--;) {
      if (isEqual(Names + Symbols[ELF64_R_SYM(Entries[I].r_info)].st_name,
                  Patch.Symbol))
        overwrite(Info.dlpi_addr + Entries[I].r_offset, Patch.Replacement);
    }
  }

  void overwrite(uintptr_t Address, void *Value) const {
    uintptr_t PageSize = getauxval(AT_PAGESZ), Page = Address & -PageSize;
    const auto *Sealed = segment(PT_GNU_RELRO);
    uintptr_t Start = Sealed ? Info.dlpi_addr + Sealed->p_vaddr : 0;
    bool IsSealed = Sealed && Address >= Start &&
                    Page + PageSize <= Start + Sealed->p_memsz;
    if (kernel(SYS_mprotect, Page, PageSize, PROT_READ | PROT_WRITE) != 0)
      return;
    *reinterpret_cast<void **>(Address) = Value;
    if (IsSealed)
      kernel(SYS_mprotect, Page, PageSize, PROT_READ);
  }

  const dl_phdr_info &Info;
};
} // namespace

void redirectOpenMPCalls(const char *Symbol, void *Replacement) {
  Redirection Patch{Symbol, Replacement};
  dl_iterate_phdr(
      [](dl_phdr_info *Library, size_t, void *Opaque) {
        const char *Name = baseName(Library->dlpi_name);
        if (startsWith(Name, "libomp.") || startsWith(Name, "libiomp"))
          LoadedLibrary(*Library).redirect(*static_cast<Redirection *>(Opaque));
        return 0;
      },
      &Patch);
}

} // namespace cygnet::runtime
