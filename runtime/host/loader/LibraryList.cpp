//===- LibraryList.cpp - Searching the loader's list without its lock -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/LibraryList.h"
#include "host/base/Shared.h"
#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

namespace {
/// The addresses of a recently found library or, if Record is null, of a gap
/// between libraries. Threads may mix the fields up, which at worst leaves a
/// few samples unnamed.
struct RecentRange {
  Shared<uintptr_t> Start, End;
  Shared<const link_map *> Record;
  Shared<unsigned> Uses;
};
} // namespace

static constexpr unsigned RecentCount = 32;
static RecentRange RecentRanges[RecentCount];
static Shared<unsigned> RangesFound;

template <typename Type> static bool copy(Type &To, const void *From) {
  return From && copySafely(&To, From, sizeof(To)) == sizeof(To);
}

/// Returns the end of the library at \p Base, or 0 if there is none.
static uintptr_t findEnd(uintptr_t Base) {
  struct {
    ElfW(Ehdr) Header;
    ElfW(Phdr) Segments[16];
  } Start;
  if (!copy(Start, reinterpret_cast<const void *>(Base)) ||
      !areEqual(Start.Header.e_ident, ELFMAG, SELFMAG) ||
      Start.Header.e_phoff != sizeof(Start.Header))
    return 0;
  uintptr_t End = 0;
  for (unsigned I = 0; I < smaller<unsigned>(Start.Header.e_phnum, 16); ++I)
    if (const auto &Part = Start.Segments[I]; Part.p_type == PT_LOAD)
      End = Base + Part.p_vaddr + Part.p_memsz;
  return End;
}

/// A record that has been freed may still look whole, so this checks its link.
static bool isStillLoaded(const link_map *Record, uintptr_t Address) {
  link_map Own, Previous;
  return copy(Own, Record) && copy(Previous, Own.l_prev) &&
         Previous.l_next == Record && Own.l_addr <= Address &&
         Address < findEnd(Own.l_addr);
}

static const link_map *walkList(uintptr_t Address) {
  // The limit ends a cycle through freed records.
  unsigned RecordsLeft = 1 << 16;
  const link_map *Nearest = nullptr;
  uintptr_t Start = 0, NextStart = UINTPTR_MAX;
  link_map Copy;
  for (const link_map *Record = _r_debug.r_map;
       copy(Copy, Record) && --RecordsLeft; Record = Copy.l_next) {
    if (Copy.l_addr > Address) {
      NextStart = smaller<uintptr_t>(NextStart, Copy.l_addr);
    } else if (Copy.l_addr > Start) {
      Nearest = Record;
      Start = Copy.l_addr;
    }
  }
  uintptr_t End = larger(findEnd(Start), Start);
  bool IsInside = Address < End;
  RecentRange &Oldest = RecentRanges[RangesFound.add(1) % RecentCount];
  Oldest.End.store(0);
  Oldest.Record.store(IsInside ? Nearest : nullptr);
  Oldest.Uses.store(0);
  Oldest.Start.store(IsInside ? Start : End);
  Oldest.End.store(IsInside ? End : NextStart);
  return isStillLoaded(Nearest, Address) ? Nearest : nullptr;
}

const link_map *searchLibraryList(uintptr_t Address) {
  // Code in a gap comes from a JIT. A library may be loaded there later, so a
  // cached gap expires.
  constexpr unsigned MostUsesOfGap = 32;
  for (RecentRange &Recent : RecentRanges) {
    if (Address < Recent.Start.load() || Address >= Recent.End.load())
      continue;
    const link_map *Record = Recent.Record.load();
    if (Record ? isStillLoaded(Record, Address)
               : Recent.Uses.add(1) < MostUsesOfGap)
      return Record;
    Recent.End.store(0);
  }
  return walkList(Address);
}

} // namespace cygnet::runtime
