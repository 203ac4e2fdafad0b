//===- LibraryBlocks.cpp - The blocks that libc and libstdc++ keep --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "host/heap/LibraryBlocks.h"
#include "host/loader/LoadedImage.h"
#include "host/process/Process.h"
#include "host/threads/Threads.h"
#include <stdio.h>

__attribute__((weak, visibility("default"))) void
freeLibstdcxxsPool() asm("_ZN9__gnu_cxx9__freeresEv");

/// A stream that only this list of glibc's leads to is one that the program has
/// not closed.
extern __attribute__((weak, visibility("default")))
uintptr_t ListOfOpenStreams asm("_IO_list_all");

namespace cygnet::runtime {

void freeExceptionPool() {
  if (freeLibstdcxxsPool)
    freeLibstdcxxsPool();
}

static struct {
  AddressRange Ranges[32];
  size_t Count = 0;
} LibraryData;

static bool isStandardLibrary(const char *Path) {
  static constexpr const char *Prefixes[] = {
      "libc.so",      "libpthread.so", "libdl.so",     "ld-linux",
      "libstdc++.so", "libc++.so",     "libc++abi.so", "libgcc_s.so"};
  for (const char *Prefix : Prefixes)
    if (startsWith(baseName(Path), Prefix))
      return true;
  return false;
}

void findDataOfLibraries() {
  if (!mayListLoadedImages())
    return;
  decltype(LibraryData) Found{};
  auto Add = [&](uintptr_t Start, size_t Bytes) {
    if (Found.Count < sizeof(Found.Ranges) / sizeof(AddressRange))
      Found.Ranges[Found.Count++] = {reinterpret_cast<void *>(Start), Bytes};
  };
  LoadedImage::forEach([&](const LoadedImage &Image) {
    const dl_phdr_info &Info = Image.info();
    for (int I = 0; isStandardLibrary(Image.path()) && I < Info.dlpi_phnum; ++I)
      if (const auto &Segment = Info.dlpi_phdr[I];
          Segment.p_type == PT_LOAD && (Segment.p_flags & PF_W))
        Add(Info.dlpi_addr + Segment.p_vaddr, Segment.p_memsz);
      else if (Segment.p_type == PT_TLS)
        Add(reinterpret_cast<uintptr_t>(Info.dlpi_tls_data), Segment.p_memsz);
  });
  // In a static program, these are all that is known to be libc's.
  FILE *Streams[] = {stdin, stdout, stderr};
  for (FILE *Stream : Streams)
    Add(reinterpret_cast<uintptr_t>(Stream), sizeof(FILE));
  ScopedLock Changing(FiguresLock);
  LibraryData = Found;
}

namespace {
/// Memory to search for pointers.
struct Area {
  AddressRange Range;
  /// The path that asked for this block, or null for a library's variables.
  const Node *Caller = nullptr;
};

/// Maps the number of an allocator's path to the path that called it.
class CallerTable {
public:
  CallerTable() {
    forEachThread([&](Thread &Owner) {
      Owner.Paths.forEachNode([&](Node &Path) {
        if (Callers && Path.Site && Path.Figures->Number < Count)
          Callers[Path.Figures->Number] = Path.Parent;
      });
    });
  }
  ~CallerTable() { unmapMemory(Callers, Count * sizeof(void *)); }

  const Node *of(Block Found) const {
    return Callers && Found.Owner < Count ? Callers[Found.Owner] : nullptr;
  }

private:
  uint64_t Count = live::own().header().PathCount.load() + uint64_t{1};
  Node **Callers = static_cast<Node **>(mapMemory(Count * sizeof(void *)));
};
} // namespace

/// Returns whether \p Caller is a library call whose blocks are not its result.
static bool keepsWhatItAllocates(const Node *Caller) {
  if (!Caller || !Caller->Site || Caller->kind() != format::SiteKind::Library)
    return false;
  static constexpr const char *GiveBlocks[] = {
      "dup", "getline", "getdelim", "asprintf", "path", "dir", "fopen"};
  for (const char *Part : GiveBlocks)
    if (skipPast(reinterpret_cast<const char *>(&Caller->Site->Site + 1), Part))
      return false;
  return true;
}

/// The unwritten parts of a block may have stale pointers to any other. So a
/// pointer in a block counts only if a library may have put it there.
static bool mayPointTo(const Area &From, const Node *Caller) {
  return !From.Caller || From.Caller == Caller || keepsWhatItAllocates(Caller);
}

void takeBlocksOfLibraries(BlockTable &Table, void (*Visit)(Block)) {
  // The stack of the thread that saves may be too small for this.
  static Area Pending[1024];
  CallerTable Callers;
  size_t Count = 0;
  for (; Count < LibraryData.Count; ++Count)
    Pending[Count] = {LibraryData.Ranges[Count]};
  while (Count) {
    Area From = Pending[--Count];
    uintptr_t Start = roundUp(From.Range.Start, sizeof(uintptr_t)),
              End = From.Range.End;
    if (Start >= End ||
        !isReadable(reinterpret_cast<void *>(Start), End - Start))
      continue;
    for (; Start + sizeof(uintptr_t) <= End; Start += sizeof(uintptr_t)) {
      const auto *Word = reinterpret_cast<const volatile uintptr_t *>(Start);
      uintptr_t Pointer = *Word;
      Block Kept = Word == &ListOfOpenStreams ? Block() : Table.find(Pointer);
      const Node *Caller = Kept ? Callers.of(Kept) : nullptr;
      if (!Kept || !mayPointTo(From, Caller) || !Table.take(Pointer))
        continue;
      Visit(Kept);
      if (Caller && Count < sizeof(Pending) / sizeof(Area))
        Pending[Count++] = {{reinterpret_cast<void *>(Pointer), Kept.Bytes},
                            Caller};
    }
  }
}

} // namespace cygnet::runtime
