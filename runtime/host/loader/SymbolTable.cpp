//===- SymbolTable.cpp - The dynamic symbols of a loaded file -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/SymbolTable.h"

#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

/// The section .gnu.hash.
struct SymbolTable::HashTable {
  uint32_t BucketCount, FirstSymbol, BloomWords, BloomShift;

  const uint32_t *buckets() const {
    return reinterpret_cast<const uint32_t *>(
        reinterpret_cast<const ElfW(Addr) *>(this + 1) + BloomWords);
  }
  bool endsChain(uint32_t Symbol) const {
    return buckets()[BucketCount + Symbol - FirstSymbol] & 1;
  }
  uint32_t symbolCount() const {
    uint32_t Last = 0;
    for (uint32_t Bucket = 0; Bucket < BucketCount; ++Bucket)
      Last = larger(Last, buckets()[Bucket]);
    while (Last && !endsChain(Last))
      ++Last;
    return larger(Last + 1, FirstSymbol);
  }
};

const ElfW(Dyn) * SymbolTable::entry(int64_t Tag) const {
  for (const auto *Entry = Dynamic; Entry && Entry->d_tag != DT_NULL; ++Entry)
    if (Entry->d_tag == Tag)
      return Entry;
  return nullptr;
}

uintptr_t SymbolTable::value(int64_t Tag) const {
  const auto *Found = entry(Tag);
  return Found ? Found->d_un.d_val : 0;
}

/// Visits the index of each version of \p Name, with whether it is the default.
template <typename Visitor>
void SymbolTable::forEachDefinition(const char *Name, Visitor Visit) const {
  const auto *Hashes = table<HashTable>(DT_GNU_HASH);
  if (!Hashes || !Hashes->BucketCount)
    return;
  uint32_t Hash = 5381;
  for (const char *Next = Name; *Next; ++Next)
    Hash = Hash * 33 + *Next;

  constexpr ElfW(Half) HiddenVersion = 0x8000;
  const auto *Symbols = table<ElfW(Sym)>(DT_SYMTAB);
  const char *Names = table<char>(DT_STRTAB);
  const auto *Versions = table<ElfW(Half)>(DT_VERSYM);
  for (uint32_t Index = Hashes->buckets()[Hash % Hashes->BucketCount]; Index;
       Index = Hashes->endsChain(Index) ? 0 : Index + 1)
    if (Symbols[Index].st_shndx != SHN_UNDEF &&
        isEqual(Names + Symbols[Index].st_name, Name))
      Visit(Index, !Versions || !(Versions[Index] & HiddenVersion));
}

void *SymbolTable::find(const char *Name) const {
  uintptr_t Address = 0;
  forEachDefinition(Name, [&](uint32_t Index, bool IsDefault) {
    const ElfW(Sym) &Symbol = table<ElfW(Sym)>(DT_SYMTAB)[Index];
    if ((IsDefault || !Address) && ELF64_ST_TYPE(Symbol.st_info) == STT_FUNC)
      Address = Base + Symbol.st_value;
  });
  return reinterpret_cast<void *>(Address);
}

size_t SymbolTable::symbolCount() const {
  const auto *Hashes = table<HashTable>(DT_GNU_HASH);
  return Hashes ? Hashes->symbolCount() : 0;
}

bool SymbolTable::hasSoname(const char *Name) const {
  return entry(DT_SONAME) &&
         isEqual(table<char>(DT_STRTAB) + value(DT_SONAME), Name);
}

bool SymbolTable::needs(const char *Prefix) const {
  for (const auto *Entry = Dynamic; Entry && Entry->d_tag != DT_NULL; ++Entry)
    if (Entry->d_tag == DT_NEEDED &&
        startsWith(table<char>(DT_STRTAB) + Entry->d_un.d_val, Prefix))
      return true;
  return false;
}

/// glibc's link_map of a file has a pointer to each of its dynamic entries, in
/// the order of their tags. That array is private, so this looks for it. Other
/// tools read the entries themselves, and must find those unchanged.
ElfW(Sym) * SymbolTable::editableSymbols() const {
  constexpr size_t SearchedWords = 32;
  static_assert(DT_SYMTAB == DT_STRTAB + 1);
  link_map *File = _r_debug.r_map;
  while (File && File->l_ld != Dynamic)
    File = File->l_next;
  const ElfW(Dyn) **Pointer = nullptr;
  for (size_t I = 0; File && !Pointer && I < SearchedWords; ++I)
    if (auto *Word = reinterpret_cast<const ElfW(Dyn) **>(File) + I;
        *Word == entry(DT_STRTAB) && Word[1] && Word[1]->d_tag == DT_SYMTAB)
      Pointer = Word + 1;
  const auto *Hashes = table<HashTable>(DT_GNU_HASH);
  if (!Pointer || !Hashes)
    return nullptr;

  // The copy follows the entry that points to it.
  auto *Entry = const_cast<ElfW(Dyn) *>(*Pointer);
  if (Entry == entry(DT_SYMTAB)) {
    size_t Count = Hashes->symbolCount();
    Entry = static_cast<ElfW(Dyn) *>(
        mapMemory(sizeof(*Entry) + Count * sizeof(ElfW(Sym))));
    if (!Entry)
      return nullptr;
    const auto *Symbols = table<ElfW(Sym)>(DT_SYMTAB);
    for (size_t I = 0; I < Count; ++I)
      reinterpret_cast<ElfW(Sym) *>(Entry + 1)[I] = Symbols[I];
    *Entry = {DT_SYMTAB,
              {value(DT_SYMTAB) + reinterpret_cast<uintptr_t>(Entry + 1) -
               reinterpret_cast<uintptr_t>(Symbols)}};
    storeProbeField(*Pointer, Entry);
  }
  return reinterpret_cast<ElfW(Sym) *>(Entry + 1);
}

ElfW(Sym) * SymbolTable::editSymbol(const char *Name) const {
  ElfW(Sym) *Found = nullptr;
  forEachDefinition(Name, [&](uint32_t Index, bool) {
    if (ElfW(Sym) *Symbols = editableSymbols())
      Found = Symbols + Index;
  });
  return Found;
}

bool SymbolTable::redirectLookups(const Interposer *Interposers,
                                  size_t Count) const {
  ElfW(Sym) *Symbols = editableSymbols();
  auto OffsetOf = [&](void *Function) {
    return reinterpret_cast<uintptr_t>(Function) - Base;
  };
  for (const Interposer *Next = Interposers;
       Symbols && Next != Interposers + Count; ++Next) {
    void *Original = find(Next->Name);
    if (!Original)
      continue;
    *Next->Original = Original;
    forEachDefinition(Next->Name, [&](uint32_t Index, bool) {
      if (Symbols[Index].st_value == OffsetOf(Original))
        storeProbeField(Symbols[Index].st_value, OffsetOf(Next->Replacement));
    });
  }
  return Symbols;
}

} // namespace cygnet::runtime
