// The variables of a cubin or an AMDGPU code object, loaded into the host's
// memory. No device code runs: a stand-in adds to the counters by itself.
#pragma once
#include <cstdint>
#include <cstring>
#include <elf.h>
#include <map>
#include <string>
#include <vector>

class DeviceImage {
public:
  /// \p Container is a fat binary, an offload bundle or the image itself.
  explicit DeviceImage(const void *Container) {
    File = static_cast<const char *>(Container);
    while (std::memcmp(File, ELFMAG, SELFMAG))
      ++File;
    const auto *Header = at<Elf64_Ehdr>(0);
    Sections.assign(at<Elf64_Shdr>(Header->e_shoff),
                    at<Elf64_Shdr>(Header->e_shoff) + Header->e_shnum);
    for (const Elf64_Shdr &Section : Sections) {
      Memory.emplace_back(Section.sh_flags & SHF_ALLOC ? Section.sh_size : 0);
      if (Section.sh_type != SHT_NOBITS && !Memory.back().empty())
        std::memcpy(Memory.back().data(), File + Section.sh_offset,
                    Section.sh_size);
    }
    for (const Elf64_Shdr &Section : Sections) {
      if (Section.sh_type == SHT_SYMTAB)
        readSymbols(Section);
      if (Section.sh_type == SHT_RELA || Section.sh_type == SHT_REL)
        relocate(Section);
    }
  }

  struct Variable {
    char *Address;
    size_t Bytes;
  };
  std::map<std::string, Variable> Variables;

  /// Adds \p Calls to each counter whose function's symbol starts with \p
  /// Symbol. llvm-passes/devices/DeviceCounters.h describes the table.
  void count(const std::string &Symbol, uint64_t Calls) {
    constexpr size_t TableHead = 16, SiteHead = 14, SiteStrings = 4;
    for (const auto &[Name, Anchor] : Variables) {
      char *Table = Name.rfind("__cygnet_counts_", 0)
                        ? nullptr
                        : field<char *>(Anchor.Address);
      uint32_t Count = Table ? field<uint32_t>(Table + 4) : 0;
      for (size_t I = 0, Site = TableHead + 8 * Count; I < Count; ++I) {
        if (std::string(Table + Site + SiteHead).rfind(Symbol, 0) == 0)
          field<uint64_t>(Table + TableHead + 8 * I) += Calls;
        Site += SiteHead;
        for (size_t Passed = 0; Passed < SiteStrings; ++Passed)
          Site += std::string(Table + Site).size() + 1;
      }
    }
  }

private:
  template <typename Type> static Type &field(char *Address) {
    return *reinterpret_cast<Type *>(Address);
  }
  template <typename Type> const Type *at(size_t Offset) const {
    return reinterpret_cast<const Type *>(File + Offset);
  }

  /// A cubin's addresses are offsets into a section. A code object's are
  /// virtual, and then \p Section is 0.
  char *locate(size_t Section, uint64_t Address) {
    for (size_t I = 1; !Section && I < Sections.size(); ++I)
      if (Address - Sections[I].sh_addr < Memory[I].size())
        Section = I;
    if (Section >= Sections.size() || Memory[Section].empty())
      return nullptr;
    return Memory[Section].data() + (Address - Sections[Section].sh_addr);
  }

  void readSymbols(const Elf64_Shdr &Table) {
    for (size_t I = 0; I < Table.sh_size / sizeof(Elf64_Sym); ++I) {
      const Elf64_Sym &Symbol = at<Elf64_Sym>(Table.sh_offset)[I];
      if (Symbol.st_shndx && ELF64_ST_TYPE(Symbol.st_info) != STT_FUNC)
        Variables[at<char>(Sections[Table.sh_link].sh_offset +
                           Symbol.st_name)] = {
            locate(Symbol.st_shndx, Symbol.st_value), Symbol.st_size};
    }
  }

  /// In writable data, each relocation is that of a 64-bit pointer.
  void relocate(const Elf64_Shdr &Table) {
    if (Table.sh_info && !(Sections[Table.sh_info].sh_flags & SHF_WRITE))
      return;
    for (size_t Offset = 0; Offset < Table.sh_size;
         Offset += Table.sh_entsize) {
      const auto *Entry = at<Elf64_Rela>(Table.sh_offset + Offset);
      const Elf64_Sym &Symbol = at<Elf64_Sym>(
          Sections[Table.sh_link].sh_offset)[ELF64_R_SYM(Entry->r_info)];
      char *Place = locate(Table.sh_info, Entry->r_offset);
      int64_t Addend =
          Table.sh_type == SHT_RELA ? Entry->r_addend : field<int64_t>(Place);
      field<char *>(Place) = locate(Symbol.st_shndx, Symbol.st_value + Addend);
    }
  }

  const char *File;
  std::vector<Elf64_Shdr> Sections;
  std::vector<std::vector<char>> Memory;
};
