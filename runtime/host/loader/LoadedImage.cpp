//===- LoadedImage.cpp - Changing how a loaded file is bound --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/LoadedImage.h"

#include "host/base/System.h"
#include "host/base/Text.h"

#include <sys/auxv.h>
#include <sys/mman.h>

namespace cygnet::runtime {

/// Makes some bytes of one segment writable while it lives.
class LoadedImage::Unprotected {
public:
  Unprotected(const LoadedImage &Image, const void *First, size_t Size)
      : Start(reinterpret_cast<uintptr_t>(First) & -getauxval(AT_PAGESZ)),
        Bytes(reinterpret_cast<uintptr_t>(First) + Size - Start),
        Protection(Image.protectionAt(reinterpret_cast<uintptr_t>(First))),
        IsWritable(
            (Protection & PROT_WRITE) ||
            !kernel(SYS_mprotect, Start, Bytes, Protection | PROT_WRITE)) {}

  ~Unprotected() {
    if (IsWritable && !(Protection & PROT_WRITE))
      kernel(SYS_mprotect, Start, Bytes, Protection);
  }

  explicit operator bool() const { return IsWritable; }

private:
  uintptr_t Start;
  size_t Bytes;
  int Protection;
  bool IsWritable;
};

bool LoadedImage::isNamed(const char *Prefix) const {
  return startsWith(baseName(Info.dlpi_name), Prefix);
}

const ElfW(Phdr) * LoadedImage::segment(uint32_t Type) const {
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (Info.dlpi_phdr[I].p_type == Type)
      return &Info.dlpi_phdr[I];
  return nullptr;
}

const ElfW(Phdr) * LoadedImage::segmentAt(uintptr_t Address) const {
  for (int I = 0; I < Info.dlpi_phnum; ++I)
    if (const auto &Part = Info.dlpi_phdr[I];
        Part.p_type == PT_LOAD &&
        Address - Info.dlpi_addr - Part.p_vaddr < Part.p_memsz)
      return &Part;
  return nullptr;
}

bool LoadedImage::contains(const void *Address) const {
  return segmentAt(reinterpret_cast<uintptr_t>(Address));
}

int LoadedImage::protectionAt(uintptr_t Address) const {
  uintptr_t Offset = Address - Info.dlpi_addr;
  // The loader seals only the whole pages of this segment.
  if (const auto *Sealed = segment(PT_GNU_RELRO);
      Sealed && Offset >= Sealed->p_vaddr &&
      Offset < ((Sealed->p_vaddr + Sealed->p_memsz) & -getauxval(AT_PAGESZ)))
    return PROT_READ;
  uint32_t Flags = segmentAt(Address)->p_flags;
  return PROT_READ | (Flags & PF_W ? PROT_WRITE : 0) |
         (Flags & PF_X ? PROT_EXEC : 0);
}

template <typename Visitor>
void LoadedImage::forEachDynamicValue(int64_t Tag, Visitor Visit) const {
  const auto *Dynamic = segment(PT_DYNAMIC);
  const auto *Entry = reinterpret_cast<const ElfW(Dyn) *>(
      Dynamic ? Info.dlpi_addr + Dynamic->p_vaddr : 0);
  for (; Entry && Entry->d_tag != DT_NULL; ++Entry)
    if (Entry->d_tag == Tag)
      Visit(Entry->d_un.d_val);
}

uintptr_t LoadedImage::dynamicValue(int64_t Tag) const {
  uintptr_t Found = 0;
  forEachDynamicValue(Tag, [&](uintptr_t Value) { Found = Value; });
  return Found;
}

/// Only some loaders add the base address to the entries of the dynamic
/// section.
template <typename Type> Type *LoadedImage::dynamicTable(int64_t Tag) const {
  uintptr_t Address = dynamicValue(Tag);
  return reinterpret_cast<Type *>(
      Address && Address < Info.dlpi_addr ? Info.dlpi_addr + Address : Address);
}

/// Visits each version of \p Name, with whether it is the default one.
template <typename Visitor>
void LoadedImage::forEachDefinition(const char *Name, Visitor Visit) const {
  struct GnuHashTable {
    uint32_t BucketCount, FirstSymbol, BloomWords, BloomShift;
  };
  const auto *Table = dynamicTable<GnuHashTable>(DT_GNU_HASH);
  if (!Table || !Table->BucketCount)
    return;
  const auto *Buckets = reinterpret_cast<const uint32_t *>(
      reinterpret_cast<const ElfW(Addr) *>(Table + 1) + Table->BloomWords);
  const uint32_t *Chains = Buckets + Table->BucketCount;
  uint32_t Hash = 5381;
  for (const char *Next = Name; *Next; ++Next)
    Hash = Hash * 33 + *Next;

  constexpr ElfW(Half) HiddenVersion = 0x8000;
  auto *Symbols = dynamicTable<ElfW(Sym)>(DT_SYMTAB);
  const char *Names = dynamicTable<char>(DT_STRTAB);
  const auto *Versions = dynamicTable<ElfW(Half)>(DT_VERSYM);
  for (uint32_t Index = Buckets[Hash % Table->BucketCount]; Index;
       Index = Chains[Index - Table->FirstSymbol] & 1 ? 0 : Index + 1)
    if (ElfW(Sym) &Symbol = Symbols[Index];
        Symbol.st_shndx != SHN_UNDEF && isEqual(Names + Symbol.st_name, Name))
      Visit(Symbol, !Versions || !(Versions[Index] & HiddenVersion));
}

void *LoadedImage::find(const char *Name) const {
  uintptr_t Address = 0;
  forEachDefinition(Name, [&](const ElfW(Sym) & Symbol, bool IsDefault) {
    if (IsDefault && ELF64_ST_TYPE(Symbol.st_info) == STT_FUNC)
      Address = Info.dlpi_addr + Symbol.st_value;
  });
  return reinterpret_cast<void *>(Address);
}

/// Visits each pointer that the loader sets by a symbol's name, with that name.
template <typename Visitor>
void LoadedImage::forEachBinding(Visitor Visit) const {
  const auto *Symbols = dynamicTable<ElfW(Sym)>(DT_SYMTAB);
  const char *Names = dynamicTable<char>(DT_STRTAB);
  auto VisitTable = [&](int64_t Table, int64_t Size, size_t Nameless) {
    const auto *Entries = dynamicTable<ElfW(Rela)>(Table);
    size_t Count = dynamicValue(Size) / sizeof(*Entries);
    for (size_t I = Nameless; I < Count; ++I)
      if (size_t Symbol = ELF64_R_SYM(Entries[I].r_info);
          Symbol && Entries[I].r_offset % sizeof(void *) == 0)
        Visit(reinterpret_cast<void **>(Info.dlpi_addr + Entries[I].r_offset),
              Names + Symbols[Symbol].st_name);
  };
  VisitTable(DT_JMPREL, DT_PLTRELSZ, 0);
  VisitTable(DT_RELA, DT_RELASZ, dynamicValue(DT_RELACOUNT));
}

bool LoadedImage::needs(const char *Prefix) const {
  bool IsNeeded = false;
  forEachDynamicValue(DT_NEEDED, [&](uintptr_t Name) {
    IsNeeded |= startsWith(dynamicTable<char>(DT_STRTAB) + Name, Prefix);
  });
  return IsNeeded;
}

bool LoadedImage::imports(const char *Part) const {
  bool IsImported = false;
  forEachBinding([&](void **, const char *Name) {
    IsImported |= skipPast(Name, Part) && !find(Name);
  });
  return IsImported;
}

void LoadedImage::makeUnique(const char *Name) const {
  forEachDefinition(Name, [&](ElfW(Sym) & Symbol, bool) {
    if (Unprotected Writing{*this, &Symbol, sizeof(Symbol)})
      Symbol.st_info =
          ELF64_ST_INFO(STB_GNU_UNIQUE, ELF64_ST_TYPE(Symbol.st_info));
  });
}

void LoadedImage::overwrite(void **Slot, void *Value) const {
  if (Unprotected Writing{*this, Slot, sizeof(*Slot)})
    storeProbeField(*Slot, Value);
}

void LoadedImage::redirectCalls(const char *Name, void *Replacement) const {
  forEachBinding([&](void **Slot, const char *BoundName) {
    if (isEqual(BoundName, Name))
      overwrite(Slot, Replacement);
  });
}

void LoadedImage::replacePointers(const Interposer *Interposers,
                                  size_t Count) const {
  uintptr_t PageBytes = getauxval(AT_PAGESZ);
  auto ReplaceInPage = [&](void **Page) {
    for (void **Slot = Page; Slot != Page + PageBytes / sizeof(*Page); ++Slot)
      for (size_t I = 0; *Slot && I < Count; ++I)
        if (*Slot == *Interposers[I].Original)
          *Slot = Interposers[I].Replacement;
  };
  for (int I = 0; I < Info.dlpi_phnum; ++I) {
    const auto &Part = Info.dlpi_phdr[I];
    if (Part.p_type != PT_LOAD || !(Part.p_flags & PF_W))
      continue;
    uintptr_t Start = Info.dlpi_addr + Part.p_vaddr;
    for (uintptr_t Address = Start; Address < Start + Part.p_memsz;
         Address = (Address & -PageBytes) + PageBytes) {
      // A page that is not in memory has not been written yet.
      unsigned char IsResident = 0;
      kernel(SYS_mincore, Address & -PageBytes, 1, &IsResident);
      if ((IsResident & 1) && (protectionAt(Address) & PROT_WRITE))
        ReplaceInPage(reinterpret_cast<void **>(Address & -PageBytes));
    }
  }
}

bool LoadedImage::interpose(const Interposer *Interposers, size_t Count) const {
  const Interposer *End = Interposers + Count;
  auto *First = dynamicTable<ElfW(Sym)>(DT_SYMTAB), *Last = First;
  uintptr_t Lowest = UINTPTR_MAX, Highest = 0;
  for (const Interposer *Next = Interposers; Next != End; ++Next) {
    void *Original = find(Next->Name);
    if (!Original || Original == Next->Replacement)
      continue;
    *Next->Original = Original;
    Lowest = smaller(Lowest, reinterpret_cast<uintptr_t>(Original));
    Highest = larger(Highest, reinterpret_cast<uintptr_t>(Original));
    forEachDefinition(Next->Name, [&](ElfW(Sym) & Symbol, bool) {
      Last = larger(Last, &Symbol);
    });
  }

  if (Unprotected Writing{*this, First, (Last + 1 - First) * sizeof(*First)}) {
    auto OffsetOf = [&](void *Function) {
      return reinterpret_cast<uintptr_t>(Function) - Info.dlpi_addr;
    };
    for (const Interposer *Next = Interposers; Next != End; ++Next)
      forEachDefinition(Next->Name, [&](ElfW(Sym) & Symbol, bool) {
        if (Symbol.st_value == OffsetOf(*Next->Original))
          storeProbeField(Symbol.st_value, OffsetOf(Next->Replacement));
      });
  } else {
    return false;
  }

  forEach([&](const LoadedImage &Caller) {
    Caller.forEachBinding([&](void **Slot, const char *Name) {
      auto Bound = reinterpret_cast<uintptr_t>(*Slot);
      for (const Interposer *Next = Interposers;
           Next != End && Bound >= Lowest && Bound <= Highest; ++Next)
        if (*Slot == *Next->Original && isEqual(Name, Next->Name))
          Caller.overwrite(Slot, Next->Replacement);
    });
  });
  return true;
}

} // namespace cygnet::runtime
