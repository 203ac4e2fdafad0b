//===- LibraryList.cpp - Searching the loader's list without its lock -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/loader/LibraryList.h"
#include "host/base/Shared.h"
#include "host/base/System.h"
#include "host/base/Text.h"

namespace cygnet::runtime {

namespace {
/// The addresses of a recently found segment of a library or, if Record is
/// null, of a gap between segments. Threads may mix the fields up, which at
/// worst leaves a few samples unnamed.
struct RecentRange {
  Shared<uintptr_t> Start, End;
  Shared<const link_map *> Record;
  Shared<unsigned> Uses;
  /// The end of the loader's list when the gap was found, and its address.
  Shared<const link_map *> LastRecord;
  Shared<uintptr_t> LastBase;
};
} // namespace

static constexpr unsigned RecentCount = 32;
static RecentRange RecentRanges[RecentCount];
static Shared<unsigned> RangesFound;

template <typename Type> static bool copy(Type &To, const void *From) {
  return From && copySafely(&To, From, sizeof(To)) == sizeof(To);
}

/// Narrows \p Around to the segment of the library at \p Base that has
/// \p Address, or else to the gap that has it, and returns whether there is
/// such a segment. Another library may lie between two segments.
static bool narrowToSegment(uintptr_t Base, uintptr_t Address,
                            AddressRange &Around) {
  struct {
    ElfW(Ehdr) Header;
    ElfW(Phdr) Segments[16];
  } Start;
  if (!copy(Start, reinterpret_cast<const void *>(Base)) ||
      !areEqual(Start.Header.e_ident, ELFMAG, SELFMAG) ||
      Start.Header.e_phoff != sizeof(Start.Header))
    return false;
  for (unsigned I = 0; I < smaller<unsigned>(Start.Header.e_phnum, 16); ++I) {
    const auto &Part = Start.Segments[I];
    uintptr_t First = Base + Part.p_vaddr, End = First + Part.p_memsz;
    if (Part.p_type != PT_LOAD)
      continue;
    if (Address >= End) {
      Around.Start = End;
      continue;
    }
    Around.End = smaller(Around.End, Address < First ? First : End);
    Around.Start = Address < First ? Around.Start : First;
    return Address >= First;
  }
  return false;
}

/// A record that has been freed may still look whole, so this checks its link.
static bool copyIfListed(link_map &Own, const link_map *Record) {
  link_map Previous;
  return copy(Own, Record) && copy(Previous, Own.l_prev) &&
         Previous.l_next == Record;
}

static bool isStillLoaded(const link_map *Record, uintptr_t Address) {
  link_map Own;
  AddressRange Unused;
  return copyIfListed(Own, Record) &&
         narrowToSegment(Own.l_addr, Address, Unused);
}

/// Code in a gap comes from a JIT, but a library may be loaded there later. The
/// loader adds that to the end of its list. It may also give a new record the
/// place of the last, so a gap expires too.
static bool isStillGap(RecentRange &Gap) {
  constexpr unsigned MostUses = 32;
  link_map Last;
  return Gap.Uses.add(1) < MostUses &&
         copyIfListed(Last, Gap.LastRecord.load()) && !Last.l_next &&
         Last.l_addr == Gap.LastBase.load();
}

static const link_map *walkList(uintptr_t Address) {
  // The limit ends a cycle through freed records.
  unsigned RecordsLeft = 1 << 16;
  const link_map *Nearest = nullptr;
  RecentRange &Oldest = RecentRanges[RangesFound.add(1) % RecentCount];
  Oldest.End.store(0);
  AddressRange Around;
  Around.End = UINTPTR_MAX;
  link_map Copy;
  for (const link_map *Record = _r_debug.r_map;
       copy(Copy, Record) && --RecordsLeft; Record = Copy.l_next) {
    if (Copy.l_addr > Address) {
      Around.End = smaller<uintptr_t>(Around.End, Copy.l_addr);
    } else if (Copy.l_addr > Around.Start) {
      Nearest = Record;
      Around.Start = Copy.l_addr;
    }
    Oldest.LastRecord.store(Record);
    Oldest.LastBase.store(Copy.l_addr);
  }
  bool IsInside = narrowToSegment(Around.Start, Address, Around);
  Oldest.Record.store(IsInside ? Nearest : nullptr);
  Oldest.Uses.store(0);
  Oldest.Start.store(Around.Start);
  Oldest.End.store(Around.End);
  return isStillLoaded(Nearest, Address) ? Nearest : nullptr;
}

const link_map *searchLibraryList(uintptr_t Address) {
  for (RecentRange &Recent : RecentRanges) {
    if (Address < Recent.Start.load() || Address >= Recent.End.load())
      continue;
    const link_map *Record = Recent.Record.load();
    if (Record ? isStillLoaded(Record, Address) : isStillGap(Recent))
      return Record;
    Recent.End.store(0);
  }
  return walkList(Address);
}

} // namespace cygnet::runtime
