//===- SymbolTable.h - The dynamic symbols of a loaded file ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A library that defines `setuid` hides libc's only if it comes before libc in
// the loader's order, and one that is loaded by `dlopen` never does. It would
// also clash with a program's own function of that name. So the runtime exports
// no such names, and changes what the loader finds in libc.
//
// A file's own table of symbols may lie among its code, which a hardened system
// does not let anyone write to. So the loader is given a copy of the table,
// with the interceptors' addresses in it.
//===----------------------------------------------------------------------===//

#ifndef CYGNET_HOST_LOADER_SYMBOLTABLE_H
#define CYGNET_HOST_LOADER_SYMBOLTABLE_H

#include <link.h>
#include <stddef.h>

namespace cygnet::runtime {

/// A function that takes the place of one in a library.
struct Interposer {
  const char *Name;
  void *Replacement;
  /// This gets the library's own function. It stays null if there is none.
  void **Original;
};

/// This class calls nothing in libc, so an ifunc resolver may use it.
class SymbolTable {
public:
  SymbolTable(uintptr_t Base, const ElfW(Dyn) * Dynamic)
      : Base(Base), Dynamic(Dynamic) {}

  /// A function that the file exports, in its default version if it has one; or
  /// null.
  void *find(const char *Name) const;

  size_t symbolCount() const;
  /// Visits the name of each function that the file exports.
  template <typename Visitor> void forEachFunction(Visitor Visit) const {
    const auto *Symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const char *Names = table<char>(DT_STRTAB);
    for (size_t I = 0, Count = symbolCount(); I < Count; ++I)
      if (Symbols[I].st_shndx != SHN_UNDEF &&
          ELF64_ST_TYPE(Symbols[I].st_info) == STT_FUNC)
        Visit(Names + Symbols[I].st_name);
  }

  bool hasSoname(const char *Name) const;
  /// Whether it needs a library whose name starts with \p Prefix.
  bool needs(const char *Prefix) const;

  /// Makes all later lookups find the replacements in place of the file's
  /// functions. Returns false if that cannot be done.
  bool redirectLookups(const Interposer *Interposers, size_t Count) const;

  /// Returns the loader's entry for the exported \p Name, which may be changed;
  /// or null.
  ElfW(Sym) * editSymbol(const char *Name) const;

  /// Visits each pointer that the loader sets by a symbol's name, with that
  /// name.
  template <typename Visitor> void forEachBinding(Visitor Visit) const {
    const auto *Symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const char *Names = table<char>(DT_STRTAB);
    auto VisitTable = [&](int64_t Table, int64_t Size, size_t Nameless) {
      const auto *Entries = table<ElfW(Rela)>(Table);
      size_t Count = value(Size) / sizeof(*Entries);
      for (size_t I = Nameless; I < Count; ++I)
        if (size_t Symbol = ELF64_R_SYM(Entries[I].r_info);
            Symbol && Entries[I].r_offset % sizeof(void *) == 0)
          Visit(reinterpret_cast<void **>(Base + Entries[I].r_offset),
                Names + Symbols[Symbol].st_name);
    };
    VisitTable(DT_JMPREL, DT_PLTRELSZ, 0);
    VisitTable(DT_RELA, DT_RELASZ, value(DT_RELACOUNT));
  }

private:
  struct HashTable;

  const ElfW(Dyn) * entry(int64_t Tag) const;
  uintptr_t value(int64_t Tag) const;
  /// Only some loaders add the base address to the entries.
  template <typename Type> const Type *table(int64_t Tag) const {
    uintptr_t Address = value(Tag);
    return reinterpret_cast<const Type *>(
        Address && Address < Base ? Base + Address : Address);
  }
  template <typename Visitor>
  void forEachDefinition(const char *Name, Visitor Visit) const;
  ElfW(Sym) * editableSymbols() const;

  uintptr_t Base;
  const ElfW(Dyn) * Dynamic;
};

} // namespace cygnet::runtime

#endif // CYGNET_HOST_LOADER_SYMBOLTABLE_H
